"""Hazards: whoever is in one bears its state, until they get clear or it is ended.

They wait for the first turn, or a fight still being prepared would show on the heroes' sheets.
"""

from msgspec.structs import replace

from rules.combat.casting import put_on
from rules.combat.perils import Imperiled, Twist, rescue
from rules.combat.play import Play
from rules.combat.props import Hazard
from rules.combat.scene.catalog import HAZARDS
from rules.combat.scene.doing import Doing
from rules.combat.scene.events import Attempted, Effort
from rules.combat.state import Fight, Fighter
from rules.errors import RuleError
from rules.feats import Feat
from rules.harm.conditions import Kind
from rules.harm.marks import Mark
from rules.harm.states import end_state
from rules.harm.vitals import State
from rules.mechanics import End, Flag, WayOut
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import Stat


def _inside(fight: Fight, hazard: Hazard, fighter: Fighter) -> bool:
    if fighter.withdrawn or fighter.vitals.state is State.DEAD or hazard.hidden or hazard.out:
        return False
    if hazard.areas:
        return fight.area_of(fighter) in hazard.areas
    return not hazard.on or fighter.id in hazard.on


def _mark_of(hazard: Hazard) -> Mark:
    entry = HAZARDS[hazard.nature]
    state = entry.state
    if hazard.on:
        state = replace(state, way_out=WayOut.ACTION, remedy="Get clear")
    number = hazard.intensity.standard
    return Mark(
        state.name,
        state.columns,
        None,
        state,
        number,
        tags=entry.tags,
        hostile=True,
        prop=hazard.id,
    )


def spread(play: Play, hazard: Hazard) -> None:
    """Catches those who have come in, and lets go of those who have left."""
    fight = play.fight
    inside = [fighter for fighter in fight.fighters.values() if _inside(fight, hazard, fighter)]
    for fighter in fight.fighters.values():
        if fighter.id in hazard.caught and fighter not in inside:
            let_go(play, fighter, hazard.id)
    newcomers = [fighter for fighter in inside if fighter.id not in hazard.caught]
    hazard.caught = tuple(fighter.id for fighter in inside)
    for fighter in sorted(newcomers, key=lambda fighter: fighter.who.hidden):
        _catch(play, hazard, fighter)


def forget_the_spared(play: Play, hazard: Hazard) -> None:
    """Whoever has shed its state, and is still in it, is caught afresh next turn."""
    fighters = play.fight.fighters.values()
    bearers = {f.id for f in fighters for mark in f.marks if mark.prop == hazard.id}
    if not hazard.on:
        hazard.caught = tuple(key for key in hazard.caught if key in bearers)


def _catch(play: Play, hazard: Hazard, fighter: Fighter) -> None:
    mark = _mark_of(hazard)
    worse = fighter.mark_named(mark.name)
    if fighter.profile.kit.is_immune(None, frozenset(mark.tags)):
        return
    if not (worse and worse.number >= mark.number):
        put_on(play, fighter, mark)
    breathes = not fighter.has(Flag.NEVER_DROWNS) and fighter.vitals.state is not State.DYING
    if HAZARDS[hazard.nature].airless and breathes and fighter.turn.breathless is None:
        fighter.turn.breathless, fighter.turn.stifled = 0, True
        play.events.append(Imperiled(fighter.who, Twist.HOLDS_BREATH))


def let_go(play: Play, fighter: Fighter, key: str) -> None:
    """Another hazard of the same kind, which this one was masking, catches them afresh."""
    for mark in fighter.marks:
        if mark.prop == key:
            end_state(play, fighter, mark)
            for other in play.fight.in_play(Hazard):
                if HAZARDS[other.nature].state.name == mark.name:
                    other.caught = tuple(each for each in other.caught if each != fighter.id)


def come_up_for_air(play: Play, fighter: Fighter) -> None:
    """For someone whose breath a hazard took, however they got out of it."""
    hazards = (play.fight.props.get(mark.prop) for mark in fighter.marks)
    if not any(isinstance(each, Hazard) and HAZARDS[each.nature].airless for each in hazards):
        fighter.turn.stifled = False
        rescue(play, fighter, Kind.BREATHLESS)


def means_against(actor: Fighter, hazard: Hazard) -> dict[str, tuple[str, Rank, Stat | None]]:
    """By `Act.choice`: a name, the rank rolled and its ability. The likeliest is first.

    Any power may be tried, as the Judge sees fit.
    """
    entry, kit = HAZARDS[hazard.nature], actor.profile.kit
    suited = {
        use.item
        for use in kit.uses
        if (end := use.rule.result(End)) and not set(end.tags).isdisjoint(entry.tags)
    }
    powers = [p for p in actor.profile.build.powers if p.id not in kit.dormant and not p.rankless]
    means: dict[str, tuple[str, Rank, Stat | None]] = {
        power.id: (power.name, power.rank, None) for power in powers if power.id in suited
    }
    means |= {name.lower(): (name, RANK_BY_LABEL[rank], None) for name, rank in entry.tools.items()}
    if entry.stat:
        means[entry.stat] = (entry.stat.capitalize(), actor.rank(entry.stat), entry.stat)
    return means | {power.id: (power.name, power.rank, None) for power in powers}


def can_be_ended(actor: Fighter, hazard: Hazard) -> bool:
    return bool(HAZARDS[hazard.nature].ending and means_against(actor, hazard))


def _means(doing: Doing) -> tuple[str, Rank, Stat | None]:
    hazard = doing.prop(Hazard)
    if not can_be_ended(doing.actor, hazard):
        raise RuleError(f"{doing.actor.who.name} has no way to end that.", field="target")
    means = means_against(doing.actor, hazard)
    if doing.act.choice and doing.act.choice not in means:
        names = ", ".join(name for name, _, _ in means.values())
        raise RuleError(f"Against {hazard.name}, the choices are {names}.", field="choice")
    return means[doing.act.choice or next(iter(means))]


def check_ending(doing: Doing) -> None:
    _means(doing)


def ending_feat(doing: Doing) -> Feat:
    _, rank, stat = _means(doing)
    return doing.feat(stat, doing.prop(Hazard).intensity, None if stat else rank)


def end_hazard(play: Play, doing: Doing) -> None:
    hazard, (name, _, stat) = doing.prop(Hazard), _means(doing)
    roll, hazard.out = doing.roll(play, ending_feat(doing))
    play.events.append(
        Attempted(
            who=doing.actor.who,
            prop=hazard.who,
            effort=Effort.END_HAZARD,
            success=hazard.out,
            means="" if stat else name,
            stat=stat,
            roll=roll,
            task=HAZARDS[hazard.nature].ending,
        )
    )
