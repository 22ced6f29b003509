"""An advancement, from the plan to its price and the build that it leaves."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from rules.advancement import Raised, cost_of_contact, cost_of_power, cost_of_talent, cost_to_raise
from rules.build import Build, Contact, Form, Gear, Item, Power, Talent, halves_following
from rules.catalogs import TALENTS
from rules.errors import RuleError
from rules.gains import counterpart
from rules.ranks import MAX_SCORE, Rank, rank_of
from rules.stats import ABILITIES, Stat

_Item = TypeVar("_Item", bound=Item)

IDENTITIES = {Stat.PRIMARY_IDENTITY: "as a hero", Stat.SECONDARY_IDENTITY: "as a civilian"}


class Raise(msgspec.Struct, frozen=True, tag="raise"):
    trait: str
    """An ability, `resources`, `pri`, `sec`, or a power's id or name."""
    to: int | None = None
    """By default, one point more."""


class NewPower(msgspec.Struct, frozen=True, tag="power"):
    power: Power


class NewTalent(msgspec.Struct, frozen=True, tag="talent"):
    talent: Talent
    from_hero: bool = False


class NewContact(msgspec.Struct, frozen=True, tag="contact"):
    contact: Contact


Plan = Raise | NewPower | NewTalent | NewContact


class Quote(msgspec.Struct, frozen=True):
    text: str
    price: int
    build: Build


class Score(msgspec.Struct, frozen=True):
    """Something that can be raised."""

    key: str
    label: str
    kind: Raised
    number: int

    @property
    def rank(self) -> Rank:
        return rank_of(abs(self.number))

    @property
    def next_point(self) -> int:
        return cost_to_raise(self.kind, self.number, self.number + 1)


def scores_of(build: Build) -> list[Score]:
    return [
        *(Score(s, s.capitalize(), Raised.ABILITY, build.score(s)) for s in ABILITIES),
        *(Score(p.id, p.name, Raised.POWER, p.number) for p in build.all_powers()),
        Score(Stat.RESOURCES, "Resources", Raised.RESOURCES, build.resources),
        *(
            Score(half, f"Popularity {as_whom}", Raised.POPULARITY, build.score(half))
            for half, as_whom in IDENTITIES.items()
        ),
    ]


def score_named(build: Build, trait: str) -> Score:
    key = Stat.PRIMARY_IDENTITY if trait == Stat.POPULARITY else trait
    for score in scores_of(build):
        if key == score.key or key.casefold() == score.label.casefold():
            return score
    raise RuleError("There is no such ability or power to raise.", field="trait")


def quote(build: Build, plan: Plan) -> Quote:
    match plan:
        case Raise():
            return _raise(build, score_named(build, plan.trait), plan.to)
        case NewPower(power):
            return _new_power(build, power)
        case NewTalent(talent, from_hero):
            price = cost_of_talent(build, talent.name, from_hero=from_hero)
            return _new_talent(build, talent, price)
        case NewContact(contact):
            if contact.resources is None:
                raise RuleError("Give the contact’s Resources.", field="resources")
            return Quote(
                f"a new contact, {contact.person or contact.name}",
                cost_of_contact(contact.resources),
                replace(build, contacts=(*build.contacts, contact)),
            )


def _raise(build: Build, score: Score, to: int | None) -> Quote:
    to = score.number + 1 if to is None else to
    if to <= score.number:
        raise RuleError(f"Give a number above {score.number}.", field="to")
    if to >= Rank.BEYOND.numbers.start:
        raise RuleError("Karma cannot buy Beyond.", field="to")
    rank = rank_of(abs(to))
    text = f"{score.label} from {score.number} to {to}"
    return Quote(
        text if rank is score.rank else f"{text} ({rank.label})",
        cost_to_raise(score.kind, score.number, to),
        halves_following(build, _with_number(build, score, to)),
    )


def _with_number(build: Build, score: Score, to: int) -> Build:
    if score.kind is Raised.POWER:
        return build.changing_power(score.key, number=to)
    if score.kind is Raised.ABILITY:
        return replace(build, abilities=build.abilities | {Stat(score.key): to})
    if score.kind is Raised.RESOURCES:
        return replace(build, resources=to)
    # Each identity earns its own name, so the other one stays where it was.
    halves = {half: build.score(half) for half in IDENTITIES} | {Stat(score.key): to}
    return replace(
        build, popularity=halves[Stat.PRIMARY_IDENTITY], secondaries=build.secondaries | halves
    )


def carried_over(build: Build, before: Build, after: Build) -> Build:
    """`build`, with the purchase that made `after` of `before`. Swap the two to take one out.

    A score moves by the points that were bought, wherever it stands in `build`.
    """
    if build == before:
        return after
    build = replace(
        build,
        powers=_carried_items(build.powers, before.powers, after.powers),
        talents=_carried_items(build.talents, before.talents, after.talents),
        contacts=_carried_items(build.contacts, before.contacts, after.contacts),
        gear=_carried_items(build.gear, before.gear, after.gear),
        forms=_carried_forms(build.forms, before.forms, after.forms),
    )
    for old, new, own in zip(*map(_own_scores, (before, after, build)), strict=True):
        if new.number != old.number:
            lowest = -MAX_SCORE if own.kind is Raised.POPULARITY else 0
            to = min(max(own.number + new.number - old.number, lowest), MAX_SCORE)
            build = halves_following(build, _with_number(build, own, to))
    return build


def _own_scores(build: Build) -> list[Score]:
    return [score for score in scores_of(build) if score.kind is not Raised.POWER]


_AMOUNTS: dict[type, str] = {Power: "number", Talent: "level", Gear: "quantity"}


def _carried_items(
    held: tuple[_Item, ...], before: tuple[_Item, ...], after: tuple[_Item, ...]
) -> tuple[_Item, ...]:
    """An entry that `held` lacks comes whole, since what was paid for is in it."""
    old, new = ({item.id: item for item in side} for side in (before, after))
    items = list(held)
    for key, item in (old | new).items():
        if old.get(key) == new.get(key):
            continue
        own = counterpart(item, (each for each in items if each.id == key or each.id not in old))
        amount = _AMOUNTS.get(type(item))
        if own is None:
            items += [item] if key in new else []
        elif key not in new:
            items.remove(own)
        elif amount and key in old:
            moved = getattr(own, amount) + getattr(item, amount) - getattr(old[key], amount)
            items[items.index(own)] = replace(own, **{amount: min(max(moved, 1), MAX_SCORE)})
        elif amount and getattr(item, amount) > getattr(own, amount):
            items[items.index(own)] = replace(own, **{amount: getattr(item, amount)})
    return tuple(items)


def _carried_forms(
    held: tuple[Form, ...], before: tuple[Form, ...], after: tuple[Form, ...]
) -> tuple[Form, ...]:
    forms = {form.id: form for form in held}
    for old, new in zip(before, after, strict=True):
        if old == new:
            continue
        if own := forms.get(new.id):
            forms[new.id] = replace(own, powers=_carried_items(own.powers, old.powers, new.powers))
        else:
            forms[new.id] = new
    return tuple(forms.values())


def _new_power(build: Build, power: Power) -> Quote:
    if any(held.name.casefold() == power.name.casefold() for held in build.powers):
        raise RuleError(f"{power.name} is already on the sheet. Raise it instead.", field="name")
    if not Rank.FEEBLE <= power.rank < Rank.BEYOND:
        raise RuleError("A new power is Feeble to Class 5000.", field="number")
    return Quote(
        f"a new power, {power.name} at {power.rank.label} ({power.number})",
        cost_of_power(power.number),
        replace(build, powers=(*build.powers, power)),
    )


def _new_talent(build: Build, talent: Talent, price: int) -> Quote:
    entry = TALENTS.find(talent.origin_name)
    if entry and entry.only_at_creation:
        raise RuleError(f"{talent.name} cannot be learned in play.", field="name")
    if entry and entry.specialty and not talent.specialty:
        raise RuleError(f"Name the {entry.specialty}.", field="specialty")
    title = f"{talent.name} ({talent.specialty})" if talent.specialty else talent.name
    same = (talent.name.casefold(), talent.specialty.casefold())
    held = next(
        (t for t in build.talents if (t.name.casefold(), t.specialty.casefold()) == same), None
    )
    if held is None:
        return Quote(
            f"a new talent, {title}", price, replace(build, talents=(*build.talents, talent))
        )
    if held.level > 1 or not (entry and entry.doubles):
        raise RuleError(f"{title} is already on the sheet.", field="name")
    talents = tuple(replace(t, level=2) if t is held else t for t in build.talents)
    return Quote(f"a second level of {title}", price, replace(build, talents=talents))
