"""A tally as a Judge wants to read it."""

from math import sqrt

import msgspec

from rules import mechanics as kinds
from rules.combat.state import Side
from rules.odds.simulation import Job, Tally
from rules.odds.snapshot import Entry
from rules.working import working_build

_Z_95 = 1.96
_MOST_BARS = 15
# The least chance of winning, and the most that any hero has of being left dying.
_VERDICTS = ((0.9, 0.1, "easy"), (0.65, 0.35, "favorable"), (0.35, 1, "even"), (0.15, 1, "hard"))
_WORK_BY_THEMSELVES = (
    kinds.Protection,
    kinds.InitiativeBonus,
    kinds.StandIn,
    kinds.Exposure,
    kinds.Immunity,
    kinds.Luck,
    kinds.Trigger,
)


class Share(msgspec.Struct, frozen=True):
    label: str
    percent: float
    margin: float = 0
    """In points either way, at 95% confidence."""


class Risk(msgspec.Struct, frozen=True):
    name: str
    down: float
    dying: float


class Unused(msgspec.Struct, frozen=True):
    name: str
    powers: tuple[str, ...]


class Forecast(msgspec.Struct, frozen=True, kw_only=True):
    verdict: str
    heroes: Share
    foes: Share
    draws: Share
    lengths: tuple[Share, ...]
    mean_turns: float
    risks: tuple[Risk, ...]
    unused: tuple[Unused, ...]
    left_out: tuple[str, ...] = ()


def share_of(label: str, count: int, total: int) -> Share:
    """The margin is Wilson's, which unlike the usual one is not 0 when every fight goes one way."""
    p, pull = count / total, _Z_95**2 / total
    center = (p + pull / 2) / (1 + pull)
    reach = _Z_95 * sqrt(p * (1 - p) / total + pull / (4 * total)) / (1 + pull)
    return Share(label, 100 * p, 100 * (abs(center - p) + reach))


def forecast_of(job: Job, tally: Tally) -> Forecast:
    total = tally.fights
    risks = tuple(
        Risk(entry.name, *(100 * n.get(entry.key, 0) / total for n in (tally.down, tally.dying)))
        for entry in job.snapshot.entries
        if entry.side is Side.HEROES
    )
    unused = {
        (entry.group or entry.key): Unused(entry.name, powers)
        for entry in reversed(job.snapshot.entries)
        if (powers := _unused_powers(entry, tally.moves_used.get(entry.key, [])))
    }
    return Forecast(
        verdict=_verdict(tally, max((risk.dying / 100 for risk in risks), default=0)),
        heroes=share_of("Heroes win", tally.wins[Side.HEROES], total),
        foes=share_of("Foes win", tally.wins[Side.FOES], total),
        draws=share_of("A draw", tally.draws, total),
        lengths=_lengths(tally),
        mean_turns=sum(turns * count for turns, count in tally.turns.items()) / total,
        risks=risks,
        unused=tuple(reversed(unused.values())),
        left_out=job.snapshot.left_out,
    )


def _verdict(tally: Tally, worst_dying: float) -> str:
    if tally.draws * 2 > tally.fights:
        return "stalemate"
    winning = tally.wins[Side.HEROES] / (tally.fights - tally.draws)
    fitting = (word for least, most, word in _VERDICTS if winning >= least and worst_dying <= most)
    return next(fitting, "deadly")


def _lengths(tally: Tally) -> tuple[Share, ...]:
    first, last = min(tally.turns), max(tally.turns)
    width = -(-(last - first + 1) // _MOST_BARS)
    return tuple(
        Share(
            f"{start}–{start + width - 1}" if width > 1 else str(start),
            100 * sum(tally.turns.get(n, 0) for n in range(start, start + width)) / tally.fights,
        )
        for start in range(first, last + 1, width)
    )


def _unused_powers(entry: Entry, moves: list[str]) -> tuple[str, ...]:
    attacked_with = {move.partition(".")[0] for move in moves}
    in_effect = {item.id: item.mechanics for item in working_build(entry.build).items()}
    return tuple(
        power.name
        for power in entry.build.powers
        if power.id not in attacked_with
        and not any(
            isinstance(mechanic, _WORK_BY_THEMSELVES)
            or (isinstance(mechanic, kinds.Healing) and mechanic.regenerates)
            for mechanic in in_effect.get(power.id, ())
        )
    )
