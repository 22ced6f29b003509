"""The book's twelve tables and a few more, each read from what the engine uses."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

import msgspec

from rules import favors
from rules.advancement import Raised, cost_to_raise
from rules.awards import CRIMES, DEEDS, figure_of
from rules.combat.initiative import attack_intensities
from rules.combat.scene.catalog import HAZARDS, THINGS, VEHICLES, new_thing
from rules.combat.scene.crashes import DAMAGE_RESULTS
from rules.combat.tactics import TACTICS
from rules.descriptions import range_text
from rules.editions import Edition
from rules.feats import need_for
from rules.hazards import FALLING, stories_fallen
from rules.movement import SPEEDS
from rules.phrasing import sourced
from rules.rank_tables import (
    ACTIONS,
    INITIATIVE,
    MATERIALS,
    THROWING_RANGE,
    weight_in_words,
    weight_text,
)
from rules.ranks import LADDER, Rank
from rules.reference.results import action_rows
from rules.reference.universal import columns_of, rolls_text
from rules.stats import HALVES
from rules.table import BANDS, Color
from rules.wording import counted, signed

Row = tuple[str, ...]

_USUAL = LADDER[1:-1]
_FIELDS = {
    "weights": ("tons_lifted",),
    "running": ("running",),
    "initiative": ("initiative_steps",),
    "extra-attacks": ("most_attacks",),
    "intensities": ("automatic_gap",),
}
"""Those of `Edition` that a table states, which decide its source."""
GIANT_FEET = dict(zip(_USUAL, (8, 10, 12, 14, 16, 18, 20, 22, 25, 30, 40, 50, 100), strict=False))


class Table(msgspec.Struct, frozen=True):
    key: str
    number: int | None
    """Its number in the core book."""
    title: str
    columns: Row
    rows: tuple[Row, ...]
    source: str = "book"
    note: str = ""
    marks: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        return f"Table {self.number}: {self.title}" if self.number else self.title


def _by_rank(cells: Callable[[Rank], object], ranks: Iterable[Rank] = _USUAL) -> tuple[Row, ...]:
    return tuple((rank.label, str(cells(rank))) for rank in ranks)


def _runs(cell: Callable[[Rank], object]) -> tuple[Row, ...]:
    """Neighboring ranks with the same figure share a row."""
    runs: dict[str, list[Rank]] = {}
    for rank in _USUAL:
        runs.setdefault(str(cell(rank)), []).append(rank)
    return tuple((_span(ranks), figure) for figure, ranks in runs.items())


def _span(ranks: list[Rank]) -> str:
    if ranks[-1] is _USUAL[-1]:
        return f"{ranks[0].label} and up"
    return ranks[0].label if len(ranks) == 1 else f"{ranks[0].label} to {ranks[-1].label}"


def numbers_text(rank: Rank) -> str:
    if not rank.numbers or rank is Rank.BEYOND:
        return "—"
    if rank is Rank.CLASS_5000:
        return f"{rank.numbers[0]}+"
    return "0" if rank is Rank.SHIFT_0 else f"{rank.numbers[0]}–{rank.numbers[-1]}"


def _ranks(edition: Edition) -> Table:
    rows = []
    for rank in columns_of(edition):
        number = str(rank.standard) if Rank.SHIFT_0 <= rank < Rank.BEYOND else "—"
        band = [edition.band(rank) or "—"] if edition.bands else []
        rows.append((rank.label, rank.abbreviation, number, numbers_text(rank), *band))
    columns = ("Rank", "Short", "Number", "Range", *(["Band"] if edition.bands else []))
    return Table("ranks", 1, "Ranks and their numbers", columns, tuple(rows))


def _speeds(kind: str) -> tuple[Row, ...]:
    return tuple(
        (rank.label, SPEEDS[rank][f"{kind}_mph"], SPEEDS[rank][f"{kind}_areas"] or "—")
        for rank in _USUAL
    )


def _materials(rank: Rank) -> str:
    return ", ".join(name for name, strength in MATERIALS.items() if strength is rank).capitalize()


def _numbered(edition: Edition) -> Iterator[Table]:
    yield _ranks(edition)
    lifting = f"Lifting uses {edition.full_name(edition.lifts_with)}."
    weights = _by_rank(lambda rank: weight_text(rank, edition))
    yield Table("weights", 2, "Weights", ("Intensity", "Up to"), weights, note=lifting)
    reach = _by_rank(lambda rank: range_text(rank.standard), LADDER)
    yield Table("ranges", 3, "Power ranges", ("Rank", "Range"), reach, note="40 areas make a mile.")
    asking = tuple(
        (shift.reason, f"{signed(shift.columns)} CS") for shift in favors.SHIFTS.values()
    )
    yield Table("popularity", 4, "Popularity shifts", ("When", "Shift"), asking)
    materials = _by_rank(_materials, sorted(set(MATERIALS.values())))
    yield Table("materials", 5, "Material strengths", ("Rank", "Materials"), materials)
    running = _runs(lambda rank: f"{edition.running_speed(rank):g}")
    legs = f"Running uses {edition.full_name(edition.runs_with)}."
    pace = ("Rank", "Areas a turn")
    yield Table("running", 6, "Running and acceleration", pace, running, note=legs)
    speed = ("Rank", "mph", "Areas a turn")
    yield Table("ground", 7, "Land and water speeds", speed, _speeds("ground"))
    falling = tuple(
        (f"{turn}{' and on' * (turn == len(FALLING))}", str(rate), str(stories_fallen(turn)))
        for turn, rate in enumerate(FALLING, 1)
    )
    yield Table("falling", 8, "Falling", ("Turn", "Stories a turn", "Fallen by then"), falling)
    misprint = "Shift Z is as printed, though 3750 mph would make 250 areas."
    yield Table("flight", 9, "Flight speeds", speed, _speeds("flight"), note=misprint)
    jumps = _by_rank(lambda rank: SPEEDS[rank]["teleport"])
    yield Table("teleport", 10, "Teleport ranges", ("Rank", "Range"), jumps)
    yield Table("initiative", 11, "Initiative", ("Intuition", "Modifier"), _initiative(edition))
    yield from _actions(edition)


def _initiative(edition: Edition) -> tuple[Row, ...]:
    steps = edition.initiative_steps
    if not steps:
        return _by_rank(lambda rank: signed(INITIATIVE[rank]))
    spans = [f"{below + 1}–{most}" for below, most in pairwise((-1, *steps))]
    return tuple((span, signed(n)) for n, span in enumerate([*spans, f"{steps[-1] + 1} and up"]))


def _actions(edition: Edition) -> Iterator[Table]:
    """Table 12 counts both attacks and dodges, and a house rule may leave it only one of them."""
    counts = ["attacks"] * (not edition.extra_attack_shift)
    counts += ["dodges"] * (not edition.dodge_lasts_a_turn)
    if counts:
        title = f"{' and '.join(counts).capitalize()} a turn"
        yield Table("actions", 12, title, ("Fighting", "How many"), _runs(ACTIONS.get))
    if edition.extra_attack_shift:
        won, lost = edition.extra_attack_shift, edition.failed_extra_attack_shift
        rows = tuple(
            (str(n), rank.label, f"Each at {signed(won)} CS", f"One at {signed(lost)} CS")
            for n, rank in attack_intensities(edition).items()
        )
        columns = ("Attacks", "Against", "Success", "Failure")
        yield Table("extra-attacks", None, "Extra attacks", columns, rows)


def _advancement(kind: Raised) -> Row:
    step = cost_to_raise(kind, 14, 15) // 14
    new_rank = cost_to_raise(kind, 15, 16) - step * 15
    return kind.capitalize(), f"{step} × the present number", str(new_rank or "—")


def _others(edition: Edition) -> Iterator[Table]:
    easy = edition.automatic_gap
    gaps = {f"{easy} or more below": -easy, f"1 to {easy - 1} below": -1}
    gaps |= {"Equal": 0, "1 above": 1, "Higher": 2}
    needs = tuple(
        (gap, need_for(Rank.AMAZING, Rank.AMAZING.shifted(ranks), edition).capitalize())
        for gap, ranks in gaps.items()
    )
    yield Table("intensities", None, "The color needed", ("The intensity is", "Needs"), needs)
    halves = tuple(
        (edition.full_name(whole), *(f"{edition.word(h)} ({edition.half_code(h)})" for h in pair))
        for whole, pair in HALVES.items()
    )
    if edition.halves:
        parts = ("Ability", "One", "The other")
        yield Table("halves", None, "Halves of the abilities", parts, halves)
    results = tuple(
        (row.label, edition.short_name(row.stat), *row.results, row.source)
        for row in action_rows(edition).values()
    )
    colors = ("Action", "Roll", "White", "Green", "Yellow", "Red", "Source")
    yield Table("results", None, "Results by color", colors, results, "classic")
    tactics = tuple((tactic.label, f"{signed(tactic.columns)} CS") for tactic in TACTICS.values())
    yield Table("tactics", None, "Tactics", ("Situation", "Shift"), tactics, "classic")
    throws = _runs(lambda rank: counted(THROWING_RANGE[rank], "area"))
    yield Table("throwing", None, "Throwing ranges", ("Strength", "Range"), throws, "classic")
    heights = _by_rank(lambda rank: f"{GIANT_FEET[rank]} feet", GIANT_FEET)
    yield Table("giants", None, "A giant's height", ("Growth", "Height"), heights, "classic")
    costs = ("To raise", "Karma for +1", "More for a new rank")
    yield Table(
        "advancement", None, "Advancement", costs, tuple(map(_advancement, Raised)), "classic"
    )


def _awards() -> Iterator[Table]:
    crimes = tuple(
        (name.removeprefix("a ").capitalize(), *map(signed, amounts))
        for name, *amounts in CRIMES.values()
    )
    parts = ("Crime", "Stop", "Arrest", "Commit", "Permit")
    shared = "A team divides an award evenly, rounded down."
    yield Table("crimes", None, "Karma awards for crimes", parts, crimes, "classic", shared)
    deeds = tuple(
        (deed.label, figure_of(deed))
        for key, deed in DEEDS.items()
        if key.partition("_")[2] not in CRIMES
    )
    limits = (
        f"Rescues count by the person, up to {DEEDS['rescue'].most} for one act, and damage by the"
        " area. A foe counts from Remarkable up. Obligations and role-play may earn less."
    )
    yield Table("deeds", None, "Other Karma awards", ("Deed", "Karma"), deeds, "classic", limits)


def _scenery() -> Iterator[Table]:
    things = tuple(
        (name, new_thing(name).material.label, weight_in_words(entry.pounds))
        for name, entry in THINGS.items()
    )
    yield Table("things", None, "Things", ("Thing", "Material", "Weight"), things, "ruling")
    hazards = tuple((name, entry.intensity, entry.examples_text) for name, entry in HAZARDS.items())
    yield Table("hazards", None, "Hazards", ("Hazard", "Usually", "Or"), hazards, "classic")
    vehicles = tuple((name, *figures.ranks) for name, figures in VEHICLES.items())
    ratings = ("Vehicle", "Control", "Speed", "Body", "Protection")
    yield Table("vehicles", None, "Vehicles", ratings, vehicles, "classic")
    dents = tuple(
        (label, *map(_dent, results))
        for label, results in zip(("More", "Equal", "Less"), DAMAGE_RESULTS.values(), strict=True)
    )
    colors = ("Damage against Body", *(color.capitalize() for color in Color))
    note = "The vehicle rolls its Body. Lost ranks stay lost until it is repaired."
    yield Table("vehicle-damage", None, "Damage to a vehicle", colors, dents, "classic", note)


def _dent(results: tuple[str, ...]) -> str:
    words = {"lost": "out of control", "roll": "control roll", "pass": "reaches those inside"}
    return ", ".join(words.get(r, f"{r.capitalize()} −1") for r in results) or "nothing"


def _with_source(table: Table, edition: Edition) -> Table:
    source, marks = sourced(table.source, edition, *_FIELDS.get(table.key, ()))
    return msgspec.structs.replace(table, source=source, marks=marks)


@cache
def tables(edition: Edition) -> dict[str, Table]:
    return {
        table.key: _with_source(table, edition)
        for table in (*_numbered(edition), *_others(edition), *_awards(), *_scenery())
    }


def universal_table(edition: Edition) -> Table:
    rows = tuple(
        (rank.label, *map(rolls_text, BANDS[rank].values())) for rank in columns_of(edition)
    )
    columns = ("Rank", *(color.capitalize() for color in Color))
    return Table("universal", None, "Universal Table", columns, rows, "classic")
