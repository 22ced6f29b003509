"""An advancement, from the plan to its price and the build that it leaves."""

import msgspec
from msgspec.structs import replace

from rules.advancement import Raised, cost_of_contact, cost_of_power, cost_of_talent, cost_to_raise
from rules.build import Build, Contact, Power, Talent, halves_following
from rules.catalogs import TALENTS
from rules.errors import RuleError
from rules.ranks import Rank, rank_of
from rules.stats import ABILITIES, Stat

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
    def raised(powers: tuple[Power, ...]) -> tuple[Power, ...]:
        return tuple(replace(p, number=to) if p.id == score.key else p for p in powers)

    if score.kind is Raised.POWER:
        forms = tuple(replace(form, powers=raised(form.powers)) for form in build.forms)
        return replace(build, powers=raised(build.powers), forms=forms)
    if score.kind is Raised.ABILITY:
        return replace(build, abilities=build.abilities | {Stat(score.key): to})
    if score.kind is Raised.RESOURCES:
        return replace(build, resources=to)
    # Each identity earns its own name, so the other one stays where it was.
    halves = {half: build.score(half) for half in IDENTITIES} | {Stat(score.key): to}
    return replace(
        build, popularity=halves[Stat.PRIMARY_IDENTITY], secondaries=build.secondaries | halves
    )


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
    entry = TALENTS.find(talent.name)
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
