"""The Endurance rolls that a slam, a stun or a kill result forces on its target."""

from rules.attack_forms import Effect
from rules.combat.blow import Blow
from rules.combat.holds import break_contact
from rules.combat.play import Play
from rules.combat.scene.slams import fly
from rules.editions import Edition
from rules.feats import Feat
from rules.harm.events import Check, Checked, Outcome
from rules.harm.vitals import State
from rules.harm.wounds import knock_out, start_dying, stun
from rules.mechanics import Mode, Tag
from rules.movement import speed_of
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.table import Color

_DAMAGE_AN_AREA = 10
_CHECKED = (Effect.SLAM, Effect.STUN, Effect.KILL)
_ROLLED_WITH = {tag: frozenset({tag}) for tag in (Tag.SLAM_CHECK, Tag.STUN_CHECK, Tag.KILL_CHECK)}
_SLAMS = {
    Color.WHITE: (Outcome.GRAND_SLAMMED, None),
    Color.GREEN: (Outcome.SLAMMED, 1),
    Color.YELLOW: (Outcome.STAGGERED, None),
    Color.RED: (Outcome.UNAFFECTED, None),
}


def check_result(play: Play, blow: Blow, effect: Effect, dealt: int) -> None:
    if effect not in _CHECKED:
        return
    state = blow.target.vitals.state
    if effect is Effect.SLAM and not (play.fight.props and play.fight.vehicle_of(blow.target.id)):
        _slam(play, blow, blow.damage, blow.weapon.column or blow.actor.rank(Stat.STRENGTH))
    elif effect is Effect.STUN and state is State.UP:
        _stun(play, blow)
    elif effect is Effect.KILL and state in (State.UP, State.OUT):
        _kill(play, blow, dealt)


def jolt(play: Play, blow: Blow, force: int) -> None:
    """A slam check and a stun check, with no blow behind them."""
    _slam(play, blow, force, rank_of(force))
    if blow.target.vitals.state is State.UP:
        _stun(play, blow)


def _feat(blow: Blow, tag: Tag) -> Feat:
    shifts = blow.actor.profile.shifts_on_target(tag, blow.move.tags)
    return blow.target.unopposed_feat(Stat.RESISTANCE, _ROLLED_WITH[tag], (*shifts,))


def _checked(blow: Blow, event: Checked) -> Checked:
    """A roll that the attacker's talent shifted would name that talent in its working."""
    if not blow.actor.profile.target_shifts:
        return event
    return Checked(event.who, event.check, event.roll, event.outcome, event.amount, blow.actor.who)


def grand_slam_areas(damage: int, strength: Rank, edition: Edition) -> int:
    if edition.grand_slam_by == "damage":
        return max(damage // _DAMAGE_AN_AREA, 1)
    return speed_of(Mode.RUN, min(strength, Rank.CLASS_5000).standard).areas or 1


def _slam(play: Play, blow: Blow, damage: int, strength: Rank) -> None:
    roll = play.roll_for(blow.target, "check", _feat(blow, Tag.SLAM_CHECK))
    outcome, areas = _SLAMS[roll.color]
    if outcome is Outcome.GRAND_SLAMMED:
        areas = grand_slam_areas(damage, strength, play.edition)
    play.events.append(_checked(blow, Checked(blow.target.who, Check.SLAM, roll, outcome, areas)))
    if outcome is not Outcome.UNAFFECTED:
        break_contact(play, blow.target)
    if areas and play.fight.props:
        fly(play, blow, areas)


def _stun(play: Play, blow: Blow) -> None:
    roll = play.roll_for(blow.target, "check", _feat(blow, Tag.STUN_CHECK))
    turns = play.d10("duration") if roll.color is Color.WHITE else int(roll.color is Color.GREEN)
    if turns:
        stun(play, blow.target, turns)
    outcome = Outcome.STUNNED if turns else Outcome.UNAFFECTED
    play.events.append(_checked(blow, Checked(blow.target.who, Check.STUN, roll, outcome, turns)))


def _kill(play: Play, blow: Blow, dealt: int) -> None:
    target = blow.target
    by_intensity = play.options.kill_by_intensity and play.edition.may_kill_by_intensity
    feat = _feat(blow, Tag.KILL_CHECK)
    if by_intensity:
        feat = feat.against(rank_of(dealt), target.edition)
    roll = play.roll_for_life(target, "check", feat) if feat.need.color else None
    color = roll.color if roll else Color.WHITE
    grazed_too_deep = color is Color.GREEN and blow.form.row.wounds_deeply and not by_intensity
    survives = feat.need.met_by(color) and not grazed_too_deep
    outcome = Outcome.UNAFFECTED
    if not survives and target.lifeless:
        knock_out(target, None)
        outcome = Outcome.WRECKED
    elif not survives:
        start_dying(target)
        outcome = Outcome.DYING
    play.events.append(_checked(blow, Checked(target.who, Check.KILL, roll, outcome)))
