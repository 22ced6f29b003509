"""What would differ under other rules, before anything is saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from uuid import UUID

from msgspec.structs import replace

from campaigns.folding import NameOrder
from campaigns.seats import Seat
from characters.access import visible_characters
from characters.bodies import build_of
from characters.models import Character
from rules.build import Build, Conditional
from rules.editions import EDITIONS, Edition
from rules.house_rules import as_played
from rules.playable import playable
from rules.reference.differences import Stance, differences_between
from rules.stats import HALVES, PRIMARIES, Stat
from rules.wording import counted, listed
from uhweb.editions.guards import reason_to_wait


@dataclass(frozen=True)
class Affected:
    id: UUID
    name: str
    set_aside: list[str]
    coming_back: list[str]


@dataclass(frozen=True)
class Forecast:
    old: Edition
    new: Edition
    rules: list[tuple[Stance, Stance]]
    characters: list[Affected]
    refusal: str


def forecast(seat: Seat, edition: str, house_rules: Mapping[str, object]) -> Forecast:
    seat.require_judge()
    campaign = seat.campaign
    options = replace(campaign.options, **house_rules)
    old, new = campaign.edition, EDITIONS[edition].borrowing(options.borrowed)
    return Forecast(
        old,
        new,
        differences_between(as_played(old, campaign.options), as_played(new, options)),
        list(_affected(seat, old, new)) if old.key != new.key else [],
        reason_to_wait(campaign, old, new),
    )


def _affected(seat: Seat, old: Edition, new: Edition) -> Iterator[Affected]:
    everyone = visible_characters(seat).select_related("vitals")
    for character in everyone.order_by("archived", "kind", NameOrder("name"), "created_at"):
        build = build_of(character)
        before, after = (_unplayed(character, build, edition) for edition in (old, new))
        if before != after:
            set_aside = [thing for thing in after if thing not in before]
            coming_back = [thing for thing in before if thing not in after]
            yield Affected(character.pk, character.name, set_aside, coming_back)


def _unplayed(character: Character, whole: Build, edition: Edition) -> list[str]:
    """What the character has and the edition does not, in words."""
    played, vitals = playable(whole, edition), character.vitals
    kept = {item.id for item in played.items()}
    forms = [None, *(form.id for form in whole.forms)]
    split = [
        edition.full_name(stat)
        for stat in PRIMARIES
        if any(_loses_halves(whole.in_form(form), stat, edition) for form in forms)
    ]
    things = [f"the halves of {listed(split)}"] if split else []
    if quirks := [quirk.name for quirk in whole.quirks if quirk.id not in kept]:
        things.append(f"the quirk{'s' * (len(quirks) > 1)} {listed(quirks)}")
    for power, plain in zip(whole.all_powers(), played.all_powers(), strict=True):
        if power.conditional != plain.conditional or power.limitations != plain.limitations:
            things.append(f"{power.name} being {power.conditional or Conditional.HYPEREXHAUSTIVE}")
    surging = whole.hyperkinetic.keys() - played.hyperkinetic.keys()
    names = sorted({edition.full_name(stat) for stat in surging})
    things += (f"{name} being hyperkinetic" for name in names)
    if vitals.negative_damage and not edition.negative_health:
        things.append(f"{counted(vitals.negative_damage, 'point')} lost from negative health")
    if vitals.mental_damage and not edition.mental_health:
        things.append(f"{counted(vitals.mental_damage, 'point')} lost from mental health")
    if vitals.hyper and not edition.rank_conditionals:
        things.append("what surges and burnouts have done")
    return things


def _loses_halves(build: Build, stat: Stat, edition: Edition) -> bool:
    return any(build.score(half) != build.score(edition.rolled(half)) for half in HALVES[stat])
