"""Buying with a Resources roll: the price is the intensity, and cash pays."""

from dataclasses import dataclass
from typing import cast
from uuid import UUID

from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import build_of, who_of
from characters.custom.selectors import shelves_of
from characters.editing.sections import MAX_ITEMS, MAX_QUANTITY
from characters.karma.accounts import tracked_standing
from characters.models import Character
from characters.resources.events import MoneyMoved, Step
from characters.resources.models import Loan
from characters.resources.selectors import loans_of, roll_returns_at, wait_text
from characters.rolls.services import RollOrder, feat_for, roll, rolled_in
from rules import loans
from rules.build import Build, Gear, dump_build
from rules.feats import Feat, Need, Override
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.tries import Try

MOST_LOANS = 1000


@dataclass(frozen=True, kw_only=True)
class Purchase:
    name: str
    price: Rank | None = None
    """By default, the catalog's."""
    buddy: UUID | None = None
    loan: bool = False
    """Take one, if the price calls for it."""
    override: bool = False
    """The Judge lets a loan reach more than one rank up."""
    shift: int = 0
    edges: tuple[str, ...] = ()
    die: int | None = None


@dataclass(frozen=True)
class Terms:
    gear: Gear
    order: RollOrder
    feat: Feat
    loan: loans.Loan | None
    obstacle: Refusal | None

    @property
    def automatic(self) -> bool:
        return self.feat.need is Need.AUTOMATIC


def terms_for(seat: Seat, character: Character, purchase: Purchase, now: int) -> Terms:
    gear = _gear_for(seat, purchase)
    price = rank_of(gear.price or 0)
    attempt = Try(trait=Stat.CASH, shift=purchase.shift, edges=purchase.edges, intensity=price)
    column = feat_for(seat, character, RollOrder(attempt=attempt, buddy=purchase.buddy)).column
    if purchase.override and price > column:
        attempt = replace(attempt, override=Override())
    order = RollOrder(attempt=attempt, buddy=purchase.buddy, purpose=gear.name, die=purchase.die)
    feat = feat_for(seat, character, order)
    loan = loans.loan_for(price, seat.campaign.edition) if price > column else None
    obstacle = None
    if feat.need is not Need.AUTOMATIC and (back := roll_returns_at(character, now)):
        used = f"{character} has used this week’s Resources roll."
        obstacle = Refusal(f"{used} It comes back {wait_text(back - now)}.")
    elif feat.need is Need.IMPOSSIBLE:
        reach = f"A loan reaches one rank above {column.label}"
        obstacle = Refusal(f"{reach}, unless the Judge allows more.", field="price")
    elif loan and not purchase.loan:
        above = f"{price.label} is above {column.label} Resources"
        obstacle = Refusal(f"{above}, so it takes a loan or a buddy’s help.", field="loan")
    elif loan and loans_of(character).count() >= MOST_LOANS:
        obstacle = Refusal(f"A character takes {MOST_LOANS:,} loans at most.", field="loan")
    return Terms(gear, order, feat, loan, obstacle)


def _gear_for(seat: Seat, purchase: Purchase) -> Gear:
    if not purchase.name:
        raise Refusal("Say what to buy.", field="name")
    gear = cast(Gear, shelves_of(seat)["gear"].item(purchase.name))
    if purchase.price is not None:
        if not Rank.FEEBLE <= purchase.price < Rank.BEYOND:
            raise Refusal("A price is from Feeble to Class 5000.", field="price")
        return replace(gear, price=purchase.price.standard)
    if not gear.price:
        raise Refusal("That has no listed price. Choose one.", field="price")
    return gear


def buy(*, seat: Seat, character_id: UUID, purchase: Purchase) -> Entry:
    """A roll, passed or failed, uses the week's one try. An automatic purchase does not."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        now = draft.campaign.clock
        terms = terms_for(seat, character, purchase, now)
        if terms.obstacle:
            raise terms.obstacle
        equipped = _with_gear(build_of(character), terms.gear)
        roll(seat=seat, character_id=character_id, order=terms.order)
        if not terms.automatic:
            tracked_standing(draft, character).resources_rolled_at = now
        if rolled_in(draft.entry).success:
            character.build = dump_build(equipped)
            _close_deal(draft, character, terms)
        else:
            draft.report(MoneyMoved(who_of(character), Step.WENT_WITHOUT, terms.gear.name))
    return draft.entry


def _close_deal(draft: Draft, character: Character, terms: Terms) -> None:
    who, item = who_of(character), terms.gear.name
    if terms.loan is None:
        draft.report(MoneyMoved(who, Step.BOUGHT, item))
        return
    months, intensity, now = terms.loan.months, terms.loan.intensity.value, draft.campaign.clock
    draft.create(
        Loan(character=character, item=item, months=months, intensity=intensity, taken_at=now)
    )
    draft.report(MoneyMoved(who, Step.BORROWED, item, months))


def _with_gear(build: Build, gear: Gear) -> Build:
    """Another of the same adds to its quantity."""
    for held in build.gear:
        if replace(held, id=gear.id, quantity=gear.quantity) == gear:
            more = replace(held, quantity=min(held.quantity + gear.quantity, MAX_QUANTITY))
            return replace(build, gear=tuple(more if g is held else g for g in build.gear))
    if len(build.gear) >= MAX_ITEMS:
        raise Refusal(f"A sheet holds {MAX_ITEMS} kinds of gear at most.")
    return replace(build, gear=(*build.gear, gear))
