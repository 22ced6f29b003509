"""From what was bought with points to the finished build: listed prices, and free ranks.

A draft holds scores as they were bought. A renamed entry keeps its price, so look an entry up by
its `origin_name`.
"""

from collections.abc import Iterable, Iterator
from functools import reduce

import msgspec
from msgspec.structs import replace

from rules.build import Build, Quirk, Reward, halves_following
from rules.catalogs import POWERS, QUIRKS, TALENTS
from rules.catalogs.entries import QuirkEntry
from rules.creation.steps.powers import MENTAL_CATEGORIES
from rules.ranks import RANK_BY_LABEL, Rank, rank_of, shifted_score
from rules.stats import ABBREVIATIONS, MENTAL, PHYSICAL, Stat


class Move(msgspec.Struct, frozen=True):
    key: str
    """The ability, or the power's id."""
    name: str
    cause: str
    score: int
    """What it becomes."""

    @property
    def rank(self) -> Rank:
        return rank_of(self.score)


class Bought(msgspec.Struct, frozen=True):
    paid_for: Build
    """As typed, but with the ranks that limitations earn, and each quirk at its listed price."""
    build: Build
    moves: tuple[Move, ...]
    notes: tuple[str, ...]
    """Where a typed price was not used, or wants the Judge's eye."""
    problems: tuple[str, ...]
    """The quirks that have nothing to raise or lower."""


def buy(typed: Build, own_quirks: Iterable[Quirk] = ()) -> Bought:
    """`own_quirks` are the campaign's, whose prices go before the catalog's."""
    prices = {quirk.name.casefold(): quirk.points for quirk in own_quirks}
    listed = [(quirk, _listed_price(quirk, prices)) for quirk in typed.quirks]
    quirks = tuple(q if price is None else replace(q, points=price) for q, price in listed)
    notes = tuple(filter(None, (_price_note(quirk, price) for quirk, price in listed)))
    moves, problems = list(_earned_ranks(typed)), []
    build = paid_for = reduce(_after, moves, replace(typed, quirks=quirks))
    for talent in build.talents:
        entry = TALENTS.find(talent.origin_name)
        least = RANK_BY_LABEL.get(entry.least_resources) if entry else None
        if least and build.rank(Stat.RESOURCES) < least:
            moves.append(Move(Stat.RESOURCES.value, "Resources", talent.name, least.standard))
            build = _after(build, moves[-1])
    for quirk in quirks:
        source = QUIRKS.find(quirk.origin_name)
        if source and source.ranks:
            move = _move_by(quirk, source, build)
            if isinstance(move, Move):
                moves.append(move)
                build = _after(build, move)
            else:
                problems.append(move)
    return Bought(paid_for, build, tuple(moves), notes, tuple(problems))


def _earned_ranks(build: Build) -> Iterator[Move]:
    """A power with no rank has none to gain, so it is a rank cheaper instead."""
    for power in build.all_powers():
        score = power.number
        for limitation in power.limitations:
            if limitation.earns is Reward.RANK and not power.rankless:
                score = shifted_score(score, 1)
                yield Move(power.id, power.name, limitation.name, score)


def _listed_price(quirk: Quirk, own: dict[str, int]) -> int | None:
    """One that was renamed after another costs as much as the dearer."""
    found = []
    for name in (quirk.name, quirk.origin_name):
        entry = QUIRKS.find(name)
        found.append(own.get(name.casefold(), entry.points if entry else None))
    return max((price for price in found if price is not None), default=None)


def _price_note(quirk: Quirk, listed: int | None) -> str:
    if listed is None and quirk.points < min(entry.points for entry in QUIRKS):
        return f"{quirk.name} pays {-quirk.points}, which is more than any quirk in the catalog."
    if listed is None or listed == quirk.points:
        return ""
    price = f"pays {-listed}" if listed < 0 else f"costs {listed}"
    return f"{quirk.name} {price}, so the {quirk.points} typed for it is not used."


def _move_by(quirk: Quirk, entry: QuirkEntry, build: Build) -> Move | str:
    """What the quirk does, or else why it cannot."""
    found = _target(quirk, entry, build)
    if found is None:
        verb = "raises" if entry.ranks > 0 else "lowers"
        return f"Name the {entry.ranks_of} ability or power that {quirk.name} {verb}."
    key, name, score = found
    ranks = entry.ranks * quirk.level
    if rank_of(score) + ranks < Rank.FEEBLE:
        return f"{quirk.name} cannot take {name} below Feeble."
    return Move(key, name, quirk.name, shifted_score(score, ranks))


def _target(quirk: Quirk, entry: QuirkEntry, build: Build) -> tuple[str, str, int] | None:
    if entry.ranks_of == "resources":
        return Stat.RESOURCES.value, "Resources", build.resources
    mental, named = entry.ranks_of == "mental", quirk.specialty.casefold()
    for stat in MENTAL if mental else PHYSICAL:
        if named in (stat.value, ABBREVIATIONS[stat].casefold()):
            return stat.value, stat.capitalize(), build.score(stat)
    for power in build.all_powers():
        source = POWERS.find(power.origin_name)
        fits = source is None or (source.category in MENTAL_CATEGORIES) is mental
        if fits and named in (power.name.casefold(), power.origin_name.casefold()):
            return power.id, power.name, power.number
    return None


def _after(build: Build, move: Move) -> Build:
    if move.key == Stat.RESOURCES:
        return halves_following(build, replace(build, resources=move.score))
    if move.key in build.abilities:
        abilities = build.abilities | {Stat(move.key): move.score}
        return halves_following(build, replace(build, abilities=abilities))
    return build.changing_power(move.key, number=move.score)
