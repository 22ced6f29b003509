"""Countdowns: the task that stops one, and what happens at 0."""

from rules.attack_forms import AttackForm
from rules.combat.play import Play
from rules.combat.props import Countdown, Thing
from rules.combat.scene.doing import Doing, break_thing
from rules.combat.scene.events import Attempted, Effort, RanOut, Staged, Staging
from rules.combat.wards import withstand
from rules.errors import RuleError
from rules.feats import Feat, Need, prepare
from rules.harm.events import HealthChanged, Pool
from rules.harm.vitals import State
from rules.harm.wounds import harm
from rules.ranks import rank_of
from rules.weapons import improvised


def check_task(doing: Doing) -> None:
    countdown = doing.prop(Countdown)
    if countdown.task is None:
        raise RuleError(f"Nothing can be done about {countdown.name}.", field="target")
    if doing.actor.who.hidden:
        raise RuleError("Everyone would see the progress. Reveal the hidden one first.")


def task_feat(doing: Doing) -> Feat:
    task = doing.prop(Countdown).task
    assert task is not None
    return doing.task_feat(task)


def work_on(play: Play, doing: Doing) -> None:
    countdown = doing.prop(Countdown)
    task = countdown.task
    assert task is not None
    roll, success = doing.roll(play, task_feat(doing))
    countdown.successes += success
    play.events.append(
        Attempted(
            who=doing.actor.who,
            prop=countdown.who,
            effort=Effort.TASK,
            success=success,
            stat=task.stat,
            roll=roll,
            task=task.name,
            successes=(countdown.successes, task.successes),
        )
    )


def tick(play: Play, countdown: Countdown) -> None:
    """The end of a turn."""
    countdown.gone += 1
    if countdown.left:
        return
    play.events.append(RanOut(countdown.who, countdown.consequence))
    for prop in filter(None, map(play.fight.props.get, countdown.reveals)):
        if prop.hidden:
            prop.hidden = False
            play.events.append(Staged(prop.who, Staging.REVEALED))
    play.fight.revealed += tuple(key for key in countdown.reveals if key in play.fight.fighters)
    if countdown.damage:
        _blast(play, countdown)


def _blast(play: Play, countdown: Countdown) -> None:
    fight, weapon = play.fight, improvised(AttackForm.FORCE, countdown.damage)
    for fighter in sorted(fight.fighters.values(), key=lambda fighter: fighter.who.hidden):
        clear = countdown.areas and fight.area_of(fighter) not in countdown.areas
        if clear or fighter.withdrawn or fighter.vitals.state is State.DEAD:
            continue
        play.suffix = f".{fighter.id}"
        if amount := withstand(play, fighter, weapon, *fight.covers_around(fighter)):
            play.events.append(HealthChanged(fighter.who, False, amount))
            harm(play, fighter, amount, Pool.HEALTH, lethal=True)
    for thing in fight.in_play(Thing):
        spot, play.suffix = fight.spots.get(thing.id), f".{thing.id}"
        if not countdown.areas or (spot and spot.cell.name in countdown.areas):
            _shatter(play, thing, countdown.damage)


def _shatter(play: Play, thing: Thing, damage: int) -> None:
    feat = prepare(rank_of(damage), intensity=thing.strength, edition=play.edition)
    if play.roll("blast", feat).success if feat.need.color else feat.need is Need.AUTOMATIC:
        break_thing(play, thing, None)
