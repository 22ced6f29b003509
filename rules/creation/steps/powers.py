"""Powers, with their limitations, a battle suit and a weakness."""

from functools import cache

import msgspec

from rules.build import Conditional
from rules.catalogs import LIMITATIONS, POWERS, QUIRKS
from rules.creation.draft import Option, Topic
from rules.creation.sheet import RolledPower, moved
from rules.creation.steps.body import rank_option
from rules.creation.steps.extras import slots_with_extras
from rules.creation.tables import TABLES
from rules.creation.walk import Walk, catalog_options, plain_options
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import MENTAL, PHYSICAL, Stat

FEWEST_POWERS, MOST_POWERS = 2, 5
UNLIMITED, PORTABLE, HYPEREXHAUSTIVE = "none", "Portable", "Hyperexhaustive"

_STIMULI = plain_options(("anger", "fear", "being wounded", "a friend in danger", "moonlight"))
MENTAL_CATEGORIES = ("Mental Powers", "Senses")


def powers(walk: Walk) -> None:
    if walk.origin.powered:
        slots = _slots(walk)
        while slots:
            slots -= _power(walk, slots)
        _armor(walk)
        _weakness(walk)
    with walk.needing("quirks"):
        _rank_quirks(walk)


def _slots(walk: Walk) -> int:
    rolled, most = walk.roll("powers", "Number of powers", TABLES["power_count"]).value
    slots = min(max(rolled + walk.origin.more_powers, FEWEST_POWERS), MOST_POWERS)
    if slots != rolled:
        walk.note(f"Your origin makes it {slots}.")
    return slots_with_extras(walk, "power", slots, most)


def _power(walk: Walk, slots: int) -> int:
    """Adds one power, and answers with the slots that it took."""
    held = walk.sheet.powers
    key, label = f"power{len(held) + 1}", f"Power {len(held) + 1}"
    category = walk.roll(f"{key}.category", f"{label}: category", TABLES["power_category"]).label
    taken = {power.entry.name for power in held}
    options = [
        option
        for option, size in catalog_options("powers", category)
        if size <= slots and option.value not in taken
    ]
    entry = POWERS[walk.choose(key, label, Topic.POWER, options)]
    power = RolledPower(key, entry, note=walk.specialty(key, entry))
    _rank(walk, power)
    held.append(power)
    _limit(walk, power)
    return entry.slots


def _rank(walk: Walk, power: RolledPower) -> None:
    key, name = f"{power.id}.rank", power.entry.name
    # One that was rolled before the edition changed is kept.
    kept = f"{key}.working" in walk.rolls and _is_conditional(walk.rolls[key])
    may = walk.draft.rank_conditionals and (walk.edition.rank_conditionals or kept)
    with walk.needing("rank_conditionals" if kept else None):
        table = TABLES["conditional_ranks" if may else "column_4"]
        result = walk.roll(key, f"{name}: rank", table).label
    if result not in RANK_BY_LABEL:
        walk.note("Roll again for the rank that it works at.")
        power.conditional = Conditional(result.lower())
        result = walk.roll(f"{key}.working", f"{name}: working rank", TABLES["column_4"]).label
    power.rank = RANK_BY_LABEL[result]
    notes = ["As equipment, it is one rank higher."] if walk.origin.equipment else []
    if power.entry.beats:
        notes.append(f"It is at least a rank above your {power.entry.beats.capitalize()}.")
    walk.note(" ".join(notes))
    if power.conditional is Conditional.HYPERKINETIC:
        key, label = f"{power.id}.stimulus", f"{name}: what makes it surge?"
        with walk.needing("rank_conditionals"):
            power.stimulus = walk.choose(key, label, Topic.SPECIALTY, _STIMULI, free=True)


def _is_conditional(die: int) -> bool:
    return TABLES["conditional_ranks"].row_of(die).label not in RANK_BY_LABEL


def _limit(walk: Walk, power: RolledPower) -> None:
    equipment, needed = walk.origin.equipment, power.entry.needs_limitation
    names = [PORTABLE] if equipment else []
    key, asked = f"{power.id}.limitation", "it needs a" if needed else "take a"
    may_exhaust = walk.draft.rank_conditionals and power.conditional is None
    kept = may_exhaust and walk.choices.get(key) == HYPEREXHAUSTIVE
    offered = kept or (may_exhaust and walk.edition.rank_conditionals)
    with walk.needing("rank_conditionals" if kept else None):
        chosen = walk.choose(
            key,
            f"{power.entry.name}: {asked} limitation, for one more rank",
            Topic.LIMITATION,
            _limitation_options(needed, equipment, offered),
            default=None if needed else UNLIMITED,
        )
    if chosen != UNLIMITED:
        names.append(chosen)
    if chosen == HYPEREXHAUSTIVE:
        power.conditional = Conditional.HYPEREXHAUSTIVE
    power.rank = moved(power.rank, len(names))
    power.limitations = tuple(
        LIMITATIONS[name].item(id=f"{power.id}-limit{index}") for index, name in enumerate(names)
    )


@cache
def _limitation_options(needed: bool, equipment: bool, may_exhaust: bool) -> tuple[Option, ...]:
    barred = {PORTABLE: equipment, HYPEREXHAUSTIVE: not may_exhaust}
    options = (
        option for option, _ in catalog_options("limitations") if not barred.get(option.value)
    )
    return tuple(options) if needed else (Option(UNLIMITED, "None"), *options)


def _armor(walk: Walk) -> None:
    sheet = walk.sheet
    armor = next((power for power in sheet.powers if power.entry.name == "Body Armor"), None)
    if armor is None:
        return
    label = "Give up a rank of Agility for a rank of Body Armor?"
    if sheet.ranks[Stat.AGILITY] > Rank.FEEBLE and walk.agrees("heavy", label, Topic.HEAVY_ARMOR):
        sheet.ranks[Stat.AGILITY] = moved(sheet.ranks[Stat.AGILITY], -1)
        armor.rank = moved(armor.rank, 1)
    label = "Put your powers in a battle suit, which changes your physical abilities?"
    if walk.origin.equipment and walk.agrees("suit", label, Topic.SUIT):
        sheet.suit = {}
        for stat in PHYSICAL:
            row = walk.roll(f"suit.{stat}", f"{stat.capitalize()} in the suit", TABLES["modifier"])
            sheet.suit[stat] = row.value


def _weakness(walk: Walk) -> None:
    if not walk.agrees("weakness", "Risk a weakness, for a rank in one power?", Topic.WEAKNESS):
        return
    entry = walk.roll("weakness.kind", "Weakness", TABLES["weakness"]).value
    if entry is None:
        walk.note("No weakness, and so no extra rank.")
        return
    walk.note(entry.summary)
    weakness = entry.item(
        id="weakness",
        effect=walk.roll("weakness.effect", "Its effect", TABLES["weakness_effect"]).label,
        duration=walk.roll("weakness.duration", "Its duration", TABLES["weakness_duration"]).label,
        trigger=walk.specialty("weakness", entry),
    )
    walk.sheet.weaknesses.append(weakness)
    _move_a_rank(walk, "weakness.raises", "Your weakness", 1, (), walk.sheet.powers)


def _rank_quirks(walk: Walk) -> None:
    for index, quirk in enumerate(walk.sheet.quirks):
        entry = QUIRKS[quirk.name]
        if entry.ranks_of in ("physical", "mental"):
            mental = entry.ranks_of == "mental"
            fitting = [
                power
                for power in walk.sheet.powers
                if (power.entry.category in MENTAL_CATEGORIES) is mental
            ]
            stats = MENTAL if mental else PHYSICAL
            name = _move_a_rank(walk, f"{quirk.id}.score", entry.name, entry.ranks, stats, fitting)
            walk.sheet.quirks[index] = msgspec.structs.replace(quirk, specialty=name)


def _move_a_rank(
    walk: Walk, key: str, cause: str, ranks: int, stats: tuple[Stat, ...], held: list[RolledPower]
) -> str:
    """Has the player raise or lower one of these scores, and answers with its name."""
    by_id = {power.id: power for power in held}
    scores = [(stat.value, stat.capitalize(), walk.sheet.ranks[stat]) for stat in stats]
    scores += ((power.id, power.entry.name, power.rank) for power in held)
    movable = [score for score in scores if moved(score[2], ranks) is not score[2]]
    chosen = walk.choose(
        key,
        f"{cause}: which {'rises' if ranks > 0 else 'falls'} a rank?",
        Topic.RAISE if ranks > 0 else Topic.LOWER,
        (rank_option(*score, ranks) for score in movable or scores),
    )
    if chosen in by_id:
        by_id[chosen].rank = moved(by_id[chosen].rank, ranks)
        return by_id[chosen].entry.name
    walk.sheet.ranks[Stat(chosen)] = moved(walk.sheet.ranks[Stat(chosen)], ranks)
    return chosen.capitalize()
