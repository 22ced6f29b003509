"""The last step of every reader: what the sums decide, and what only the whole sheet shows."""

from itertools import product

from characters.importing.matching import Shelves, match_listed
from characters.importing.reading import Reading
from rules.ranks import rank_of
from rules.stats import ABILITIES, HALVES, MENTAL, PHYSICAL, Stat

_LIKE_A_DIARY = 3
DIE_ROLLS = "Many numbers do not fit their ranks. They may be die rolls: check them all."
UNDECIDED = "Nothing shows whether"


def settle(reading: Reading, shelves: Shelves) -> None:
    _join_halves(reading)
    if len(reading.disputed) >= _LIKE_A_DIARY:
        reading.warn(DIE_ROLLS)
    _resolve(reading, PHYSICAL, "Health", reading.health)
    _resolve(reading, MENTAL, "Karma", reading.karma)
    if reading.second_form:
        reading.add_form("Second form", reading.second_form)
        reading.warn("Ranks after a slash were taken as a second form.")
    reading.disputed, reading.second_form = {}, {}
    match_listed(reading, shelves)


def _join_halves(reading: Reading) -> None:
    """A split moves one half up as far as the other goes down, so the ability lies between."""
    for primary in ABILITIES:
        halves = [reading.scores[half] for half in HALVES[primary] if half in reading.scores]
        if primary in reading.scores or primary in reading.disputed or len(halves) < 2:
            continue
        low, high = sorted(map(rank_of, halves))
        steps, uneven = divmod(high - low, 2)
        score = reading.scores[primary] = low.shifted(steps).standard if steps else min(halves)
        how = "the lower of the two ranks midway between" if uneven else "between"
        reading.warn(f"{primary.capitalize()} was taken as {score}, {how} its two halves.")


def _resolve(reading: Reading, stats: tuple[Stat, ...], total: str, printed: int | None) -> None:
    disputed = [stat for stat in stats if stat in reading.disputed]
    if not disputed:
        return
    options = [
        reading.disputed.get(stat) or ((reading.scores[stat],) if stat in reading.scores else ())
        for stat in stats
    ]
    fitting = [scores for scores in product(*options) if sum(scores) == printed]
    for stat in disputed:
        number, standard = reading.disputed[stat]
        said = f"{stat.capitalize()} is given as {rank_of(standard).label} but also as {number}."
        if len(fitting) == 1:
            reading.scores[stat] = fitting[0][stats.index(stat)]
            reading.warn(f"{said} {total} adds up with {reading.scores[stat]}, so that was taken.")
        else:
            reading.warn(f"{said} {UNDECIDED} {standard} or {number} is right.")
