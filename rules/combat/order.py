"""Whose turn it is.

Nothing stores that: it is whoever comes first among those with an action left. Players work it
out among the fighters that they can see, so a hidden foe's turn leaves no gap in theirs.
"""

from collections.abc import Iterable

from rules.combat.state import FIGHTING_SIDES, Fight, Fighter, InitiativeMode, Phase

Unit = list[Fighter]
"""One fighter, or a group that rolls initiative once and acts together."""

_ACT = Phase.ACT


def grouped(fighters: Iterable[Fighter]) -> list[Unit]:
    found: dict[object, Unit] = {}
    for f in fighters:
        key = (f.group, f.who.hidden, bool(f.who.alias), f.master) if f.group else f.id
        found.setdefault(key, []).append(f)
    return [*found.values()]


def units(fighters: Iterable[Fighter]) -> list[Unit]:
    """In the order of play."""
    return sorted(grouped(fighters), key=lambda unit: unit[0].turn.place, reverse=True)


def unit_of(fight: Fight, fighter: Fighter) -> Unit:
    return next(unit for unit in units(fight.fighters.values()) if fighter in unit)


def in_view(fight: Fight, *, public: bool) -> list[Fighter]:
    fighters = fight.fighters.values()
    return [fighter for fighter in fighters if not fighter.who.hidden] if public else [*fighters]


def can_act(fight: Fight, fighter: Fighter) -> bool:
    """In a simultaneous turn, those who go down still do."""
    if fighter.withdrawn is not None:
        return False
    return fighter.able or (fighter.turn.began_able and fight.mode is InitiativeMode.SIMULTANEOUS)


def has_action(fight: Fight, fighter: Fighter) -> bool:
    if fighter.turn.acted >= fighter.turn.actions or not can_act(fight, fighter):
        return False
    return not stands_by(fight, fighter)


def stands_by(fight: Fight, fighter: Fighter) -> bool:
    """A bystander whom someone controls takes a turn like anyone else."""
    return fighter.side not in FIGHTING_SIDES and fight.side_of(fighter) not in FIGHTING_SIDES


def queue(fight: Fight, *, public: bool = False) -> list[Unit]:
    """Those still to act: first actions in order, then each round of extra ones."""
    if fight.phase is not Phase.ACT:
        return []
    waiting = []
    for unit in units(in_view(fight, public=public)):
        if len(unit) == 1:
            if has_action(fight, unit[0]) and not unit[0].turn.holding:
                waiting.append(unit)
        elif due := [f for f in unit if has_action(fight, f) and not f.turn.holding]:
            fewest = min(fighter.turn.acted for fighter in due)
            waiting.append(_alike([fighter for fighter in due if fighter.turn.acted == fewest]))
    return sorted(waiting, key=lambda unit: unit[0].turn.acted)


def first_up(fight: Fight) -> Fighter | None:
    """The head of the queue, or one who acts at the same time, without lining up the rest."""
    if fight.phase is not _ACT:
        return None
    first = None
    for fighter in fight.fighters.values():
        turn = fighter.turn
        if turn.acted >= turn.actions or turn.holding:
            continue
        if first is not None:
            best = first.turn
            if turn.acted > best.acted or (turn.acted == best.acted and turn.place <= best.place):
                continue
        if has_action(fight, fighter):
            first = fighter
    return first


def _alike(due: Unit) -> Unit:
    """Of a group, those who can all take the same action as the first."""
    first, gear = due[0].profile.kit, due[0].usual.build.gear
    return [
        f
        for f in due
        if ((kit := f.profile.kit) is first or kit.flags == first.flags)
        and (f.usual.build.gear == gear or _arms(f) == _arms(due[0]))
    ]


def _arms(fighter: Fighter) -> list[str]:
    return [weapon.id for weapon in fighter.usual.weapons]


def up_now(fight: Fight, *, public: bool = False) -> list[Fighter]:
    """Who may act: one unit, the rest of its side, or in a simultaneous turn, everyone."""
    waiting = queue(fight, public=public)
    if not waiting or fight.mode is InitiativeMode.EACH:
        return waiting[0] if waiting else []
    first = waiting[0][0]
    return [
        fighter
        for unit in waiting
        for fighter in unit
        if fighter.turn.acted == first.turn.acted
        and (fighter.side is first.side or fight.mode is InitiativeMode.SIMULTANEOUS)
    ]


def moment(fight: Fight) -> str:
    """Names the present step, so that a Next pressed for an earlier one can be told apart."""
    first = next((unit[0] for unit in queue(fight)), None)
    return f"{fight.turn}:{fight.phase}:" + (f"{first.id}:{first.turn.acted}" if first else "")
