from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

import msgspec
from django.db.models import QuerySet

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.advancement.models import AdvancementRequest
from characters.bodies import played_build_of
from characters.custom.selectors import shelves_of
from characters.editing.approval import needs_approval as needs_approval
from characters.karma.accounts import standing_of
from characters.models import Character
from rules.build import Contact, Power, Talent
from rules.editions import Edition
from rules.errors import RuleError
from rules.growth import NewContact, NewPower, NewTalent, Plan, Quote, Raise, quote

NEW_THINGS = ("power", "talent", "contact")


def open_requests() -> QuerySet[AdvancementRequest]:
    return AdvancementRequest.objects.filter(present=True, settled=False).order_by("created_at")


def plan_from(seat: Seat, kind: str, given: Mapping[str, Any]) -> Plan:
    """A catalog's name brings its mechanics, and any other name makes a custom entry."""
    if kind not in NEW_THINGS:
        return Raise(given.get("trait", ""), given.get("to"))
    if not given.get("name"):
        raise Refusal(f"Name the {kind}.", field="name")
    fields = ("number", "specialty", "person", "resources")
    own = {"power": fields[:1], "talent": fields[1:2], "contact": fields[2:]}[kind]
    chosen = {field: given[field] for field in own if given.get(field) not in (None, "")}
    item = shelves_of(seat)[f"{kind}s"].item(given["name"], **chosen)
    if kind == "power":
        return NewPower(cast(Power, item))
    if kind == "talent":
        return NewTalent(cast(Talent, item), bool(given.get("from_hero")))
    return NewContact(cast(Contact, item))


@dataclass(frozen=True)
class Bill:
    """The advancement pool pays first, then own Karma. A team's pool never does."""

    quote: Quote
    from_savings: int
    from_own: int

    @property
    def short(self) -> int:
        return self.quote.price - self.from_savings - self.from_own


def bill_for(character: Character, plan: Plan) -> Bill:
    return bill_of(character, quote(played_build_of(character), plan))


def bill_of(character: Character, quoted: Quote) -> Bill:
    saved = min(standing_of(character).savings.balance, quoted.price)
    return Bill(quoted, saved, min(character.karma.balance, quoted.price - saved))


@dataclass(frozen=True)
class Terms:
    """A request, priced on the sheet as it stands, which may have changed since the asking."""

    request: AdvancementRequest
    quote: Quote | None
    """None if it can no longer be bought."""

    @property
    def text(self) -> str:
        return self.quote.text if self.quote else self.request.text

    @property
    def price(self) -> int:
        """Never more than the player agreed to."""
        return min(self.quote.price, self.request.price) if self.quote else self.request.price

    @property
    def dearer(self) -> bool:
        return self.quote is not None and self.quote.price > self.request.price

    @property
    def change(self) -> str:
        agreed = self.request.price
        if self.quote is None:
            return "The sheet has changed since, so that it can no longer be bought."
        if self.dearer:
            return f"It now costs {self.quote.price} Karma, but only {agreed} was agreed to."
        return f"It cost {agreed} when it was asked for." if self.price < agreed else ""


def terms_of(
    request: AdvancementRequest, character: Character, edition: Edition | None = None
) -> Terms:
    try:
        return Terms(
            request, quote(played_build_of(character, edition), msgspec.convert(request.plan, Plan))
        )
    except RuleError:
        return Terms(request, None)
