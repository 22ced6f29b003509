"""Origin, quirks, abilities and splits."""

from functools import cache, lru_cache
from itertools import count

import msgspec

from rules.catalogs import QUIRKS
from rules.catalogs.entries import QuirkEntry
from rules.creation.draft import Option, Topic
from rules.creation.sheet import moved, room_to_split
from rules.creation.tables import OPPOSITE_QUIRKS, ORIGINS, QUIRK_TABLES, TABLES
from rules.creation.walk import Walk, plain_options
from rules.editions import Edition
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import ABILITIES, HALVES, Stat

MOST_BAD_QUIRKS = 3
WIDEST_SPLIT = 2

# The names of Strength's halves do not say what they are for.
_HALF_USES = {Stat.UPPER: "hitting", Stat.LOWER: "running"}


def origin(walk: Walk) -> None:
    if walk.draft.origin:
        walk.sheet.origin = ORIGINS[walk.draft.origin]
    else:
        walk.sheet.origin = ORIGINS[walk.roll("origin", "Origin", TABLES["origin"]).label]
        walk.note(walk.origin.summary)


def quirks(walk: Walk) -> None:
    label = "How many bad quirks?"
    for index in range(_how_many(walk, Topic.BAD_QUIRKS, label, MOST_BAD_QUIRKS)):
        _quirk(walk, index + 1, good=False)
    if points := walk.sheet.quirk_points:
        label = f"How many good quirks, with {points} to spend?"
        for index in range(_how_many(walk, Topic.GOOD_QUIRKS, label, points)):
            if walk.sheet.quirk_points:
                _quirk(walk, index + 1, good=True)


def _how_many(walk: Walk, topic: Topic, label: str, most: int) -> int:
    return int(walk.choose(topic.value, label, topic, plain_options(map(str, range(most + 1)))))


def _quirk(walk: Walk, number: int, *, good: bool) -> None:
    side, held = "good" if good else "bad", walk.sheet.quirks
    key, label = f"{side}-quirk{number}", f"{side.capitalize()} quirk {number}"
    category = walk.roll(f"{key}.kind", f"{label}: kind", TABLES["quirk_type"]).label
    for attempt in count(1):
        entry: QuirkEntry = walk.roll(f"{key}.{attempt}", label, QUIRK_TABLES[category, good]).value
        if entry.points > walk.sheet.quirk_points:
            walk.note("It costs more than you have left, so roll again.")
        elif not entry.repeats and any(quirk.name == entry.name for quirk in held):
            walk.note("You have it already, so roll again.")
        elif any(quirk.name == OPPOSITE_QUIRKS.get(entry.name) for quirk in held):
            walk.note("You have its opposite, so roll again.")
        else:
            break
    walk.note(entry.summary)
    walk.sheet.quirk_points -= entry.points
    # The score that a quirk raises or lowers is chosen once the powers are known.
    specialty = "" if entry.ranks else walk.specialty(key, entry)
    for index, quirk in enumerate(held):
        if (quirk.name, quirk.specialty) == (entry.name, specialty) and not entry.ranks:
            held[index] = msgspec.structs.replace(quirk, level=quirk.level + 1)
            return
    held.append(entry.item(id=key, specialty=specialty))


def abilities(walk: Walk) -> None:
    ranks, table = walk.sheet.ranks, TABLES[f"column_{walk.origin.column}"]
    for stat in ABILITIES:
        rolled = RANK_BY_LABEL[walk.roll(stat.value, stat.capitalize(), table).label]
        ranks[stat] = moved(rolled, walk.origin.ability_ranks.get(stat, 0))
        if ranks[stat] is not rolled:
            walk.note(f"Your origin raises it to {ranks[stat].label}.")
    _resources(walk)
    if walk.origin.raises_any_ability:
        options = (rank_option(stat.value, stat.capitalize(), ranks[stat], 1) for stat in ABILITIES)
        stat = Stat(walk.choose("raised", "Which ability rises a rank?", Topic.RAISE, options))
        ranks[stat] = moved(ranks[stat], 1)


@lru_cache(maxsize=4096)
def rank_option(value: str, name: str, rank: Rank, ranks: int) -> Option:
    return Option(value, name, f"{rank.label} becomes {moved(rank, ranks).label}.")


def _resources(walk: Walk) -> None:
    rank = RANK_BY_LABEL[walk.origin.resources]
    if walk.origin.rolls_resources:
        row = walk.roll("resources", f"Resources, from {rank.label}", TABLES["modifier"])
        rank = moved(rank, row.value, Rank.MONSTROUS)
    by_origin = moved(rank, walk.origin.resources_ranks)
    if walk.origin.rolls_resources and by_origin is not rank:
        walk.note(f"Your origin then makes it {by_origin.label}.")
    entries = (QUIRKS[quirk.name] for quirk in walk.sheet.quirks)
    from_quirks = sum(entry.ranks for entry in entries if entry.ranks_of == "resources")
    walk.sheet.resources = moved(by_origin, from_quirks)


def splits(walk: Walk) -> None:
    for stat, rank in walk.sheet.ranks.items():
        if room_to_split(rank):
            options = _split_options(stat, rank, walk.edition)
            chosen = walk.choose(
                f"{stat}.split", stat.capitalize(), Topic.SPLIT, options, default="0"
            )
            walk.sheet.splits[stat] = int(chosen)


def _half_and_use(half: Stat, edition: Edition) -> str:
    lifting = " and lifting" * (half is edition.lifts_with)
    word = edition.word(half)
    return f"{word} ({_HALF_USES[half]}{lifting})" if half in _HALF_USES else word


@cache
def _split_options(stat: Stat, rank: Rank, edition: Edition) -> tuple[Option, ...]:
    first, second = (_half_and_use(half, edition) for half in HALVES[stat])
    widest = min(room_to_split(rank), WIDEST_SPLIT)
    uneven = (
        Option(str(n), f"{rank.shifted(n).label} {first}, {rank.shifted(-n).label} {second}")
        for n in range(widest, -widest - 1, -1)
        if n
    )
    return (Option("0", f"{rank.label} in both"), *uneven)
