"""What happens by itself once an action is over: triggers fire, and unsupported states end."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from rules.combat import actions
from rules.combat.blow import Blow
from rules.combat.events import Deed, Did
from rules.combat.holds import drag_hostages, release, slackened
from rules.combat.moves import Move, move_of
from rules.combat.play import Firing, Play
from rules.combat.power_events import Triggered
from rules.combat.resisting import resist
from rules.combat.scene.passing import follow_props
from rules.combat.state import Fight, Fighter, Phase
from rules.combat.zones import clear, keep_in_step
from rules.errors import RuleError
from rules.harm.marks import Mark
from rules.harm.states import bear, end_setting, end_state, ending_of, set_toggle
from rules.harm.toggles import active_toggles
from rules.harm.vitals import State
from rules.mechanics import Aim, Flag, Lasts, Moment, Renew, Restriction, Tag, Trigger
from rules.ranks import shifted_score
from rules.ready import Ready

MAX_ROUNDS = 10
"""How many times one consequence may bring on another, after one action."""
_UNBIDDEN = actions.Act(actors=())


def settle(play: Play) -> None:
    fight = play.fight
    if not (play.broken or play.due or fight.zones or fight.props or _any_states(fight)):
        return
    if fight.spots:
        drag_hostages(fight)
    for _ in range(MAX_ROUNDS):
        changed = _break_barriers(play) if play.broken else False
        changed |= _fire(play) if play.due else False
        if not changed | _lapse(play) | _follow_the_scene(play):
            break
    for victim in slackened(fight):
        release(play, victim)


def _any_states(fight: Fight) -> bool:
    """Or holds. A switch needs looking at only once its owner is unable to keep it up."""
    for f in fight.fighters.values():
        if f.vitals.marks or f.hold or (f.profile.kit.switched_on and not f.able):
            return True
    return False


def begin_turn(play: Play) -> None:
    """After the timers have run, and before anyone rolls initiative."""
    for fighter in play.fight.fighters.values():
        if fighter.vitals.marks:
            _leave_other_fights(play, fighter)
            if any(mark.state and mark.state.fades for mark in fighter.vitals.marks):
                fighter.marks = tuple(map(_faded, fighter.marks))
        if fighter.profile.kit.triggers and not fighter.withdrawn:
            play.set_off(fighter, Moment.EACH_TURN)
    settle(play)


def _leave_other_fights(play: Play, fighter: Fighter) -> None:
    """A web from a fight that was set aside does not hold someone who is fighting here."""
    for mark in fighter.marks:
        if mark.fight not in ("", play.fight.id) and _ends_with_its_fight(mark):
            end_state(play, fighter, mark)


def _ends_with_its_fight(mark: Mark) -> bool:
    state = mark.state
    return bool(state and (state.kept_up or mark.area or not state.lasts.outlives_a_fight))


def _faded(mark: Mark) -> Mark:
    """A filled area's state is the area's, and stays as strong."""
    columns = -mark.state.fades if mark.state and not mark.area else 0
    return replace(mark, number=shifted_score(mark.number, columns))


def _fire(play: Play) -> bool:
    due, play.due = play.due, []
    if play.fight.phase is Phase.OVER:
        return False
    suffix, play.triggering = play.suffix, True
    for firing in due:
        _fire_one(play, firing)
    play.suffix, play.triggering = suffix, False
    return bool(due)


def _fire_one(play: Play, firing: Firing) -> None:
    bearer, trigger, mark = firing.bearer, firing.trigger, firing.mark
    rule = trigger.rule.use
    target = bearer if rule.aim is Aim.SELF else firing.other
    if target is None or target.id not in play.fight.fighters or target.vitals.state is State.DEAD:
        return
    move = _move_of_trigger(trigger, mark.tags if mark else ())
    play.suffix = f".{target.id}"
    # A state's arrival has just been told, and a resisting roll tells of itself.
    if not (trigger.rule.moment is Moment.BEGINS or rule.resisted_by):
        play.events.append(
            Triggered(bearer.who, mark.name if mark else move.name, mark is not None)
        )
    # Whoever a broken barrier covered has no part in what its maker feels.
    cause = target if trigger.rule.moment is Moment.BREAKS else bearer
    blow = Blow(play.fight, _UNBIDDEN, cause, target, move, unbidden=True)
    if resist(play, blow) and mark and mark.state and rule.result(Renew):
        until = ending_of(play, bearer, mark.state, mark.number)
        bear(play, bearer, replace(mark, until=until))


@lru_cache(maxsize=256)
def _move_of_trigger(trigger: Ready[Trigger], tags: tuple[Tag, ...]) -> Move:
    """Only its resisting roll gates it."""
    use = trigger.rule.use
    rule = replace(use, form=None, roll=None, tags=(*use.tags, *tags))
    return move_of(Ready(trigger.id, trigger.item, trigger.source, trigger.number, rule))


def _same_casting(one: Mark, other: Mark) -> bool:
    return (one.name, one.item, one.source and one.source.id) == (
        other.name,
        other.item,
        other.source and other.source.id,
    )


def _break_barriers(play: Play) -> bool:
    """A barrier falls for everyone whom it covers, and its maker feels it once."""
    broken, play.broken = play.broken, []
    for fighter, mark, damage in broken:
        if mark not in fighter.marks:
            continue
        play.events.append(Did((fighter.who,), Deed.BARRIER_BROKE))
        maker, first = (
            play.fight.fighters.get(mark.source.id) if mark.source else None,
            len(play.due),
        )
        play.set_off(fighter, Moment.BREAKS, maker, item=mark.id)
        play.due[first:] = [
            replace(firing, trigger=replace(firing.trigger, number=damage))
            for firing in play.due[first:]
        ]
        _end_all(play, lambda other, mark=mark: _same_casting(mark, other))
    return bool(broken)


def _end_all(play: Play, ends: Callable[..., bool]) -> bool:
    """Ends the states and filled areas that `ends` picks. Says whether there were any."""
    fight = play.fight
    zones = [zone for zone in fight.zones if ends(zone.mark)]
    clear(play, zones)
    marked = (f for f in fight.fighters.values() if f.vitals.marks)
    found = [(f, mark) for f in marked for mark in fight.states_on(f) if ends(mark)]
    for fighter, mark in found:
        if mark.has(Flag.CONJURED):
            _vanish(play, fighter)
        elif fighter.id in play.fight.fighters:
            end_state(play, fighter, mark)
    return bool(zones or found)


def _vanish(play: Play, fighter: Fighter) -> None:
    play.events.append(Did((fighter.who,), Deed.VANISHES))
    play.fight.remove(fighter)


def is_supported(fight: Fight, mark: Mark) -> bool:
    """Whether whoever must keep a state up still can."""
    if mark.source is None or not mark.kept_up:
        return True
    source = fight.fighters.get(mark.source.id)
    if source is None or not source.standing:
        return False
    return not mark.item or mark.item in source.profile.kit.working


def _marks_in(fight: Fight) -> list[Mark]:
    return [mark for fighter in fight.fighters.values() for mark in fighter.vitals.marks]


def _lapse(play: Play) -> bool:
    fight, told = play.fight, len(play.events)

    def lapses(mark: Mark) -> bool:
        if mark.area and mark.until is not None and mark.until <= play.now:
            return True
        return not is_supported(fight, mark)

    if fight.zones or any(map(lapses, _marks_in(fight))):
        _end_all(play, lapses)
    for fighter in list(fight.fighters.values()):
        kit = fighter.profile.kit
        if not (kit.flags or kit.switched_on):
            continue
        if fighter.has(Flag.CONJURED) and (fighter.withdrawn or not fighter.conscious):
            _vanish(play, fighter)
            continue
        bond = kit.immunities and fighter.mark_with(Flag.HELD)
        if bond and kit.is_immune(None, frozenset(), holds=True):
            end_state(play, fighter, bond)
        for toggle in active_toggles(fighter) if kit.switched_on and not fighter.able else ():
            if toggle.rule.state.kept_up and not kit.limit(toggle.item, Restriction.ALWAYS_ON):
                set_toggle(play, fighter, toggle, False)
    return len(play.events) > told


def _follow_the_scene(play: Play) -> bool:
    fight = play.fight
    if not (fight.zones or fight.props or [m for m in _marks_in(fight) if m.area or m.prop]):
        return False
    return _follow_zones(play) | _follow_props(play)


def _follow_zones(play: Play) -> bool:
    fight = play.fight
    near = list(fight.fighters.values())
    if not fight.zones:
        near = [fighter for fighter in near for mark in fighter.vitals.marks if mark.area]
    return any([keep_in_step(play, fighter) for fighter in near])  # noqa: C419 - all must run


def _follow_props(play: Play) -> bool:
    involved = play.fight.props or [mark for mark in _marks_in(play.fight) if mark.prop]
    return bool(involved) and follow_props(play)


def kept_up_by(fight: Fight, fighter: Fighter) -> dict[str, str]:
    """The powers that this one is keeping up on someone or somewhere: their names, by id."""
    marks = (*_marks_in(fight), *(z.mark for z in fight.zones))
    kept = {m.item for m in marks if m.kept_up and m.source and m.source.id == fighter.id}
    return {use.item: use.source for use in fighter.profile.kit.uses if use.item in kept}


def let_go(play: Play, action: actions.Release) -> None:
    fighter = play.fight.fighter(action.fighter)

    def theirs(mark: Mark) -> bool:
        source = mark.source.id if mark.source else ""
        return mark.kept_up and (source, mark.item) == (fighter.id, action.power)

    if not _end_all(play, theirs):
        raise RuleError(f"{fighter.who.name} is not keeping that up.", field="power")


def leave_fight(play: Play, fighter: Fighter) -> None:
    """Ends all that a fight put on someone, unless it has a duration in game time."""
    if fighter.has(Flag.CONJURED):
        _vanish(play, fighter)
        return
    for mark in play.fight.states_on(fighter):
        if _ends_with_its_fight(mark):
            end_state(play, fighter, mark)
    if not play.fight.turn:
        # Whatever is switched on may be for another fight, which has begun.
        return
    for_the_fight = {t.id for t in active_toggles(fighter) if t.rule.state.lasts is Lasts.FIGHT}
    for setting in fighter.settings:
        if setting.toggle in for_the_fight:
            end_setting(play, fighter, setting)
    fighter.vitals.tallies = tuple(t for t in fighter.vitals.tallies if not t.for_the_fight)


def dismiss(play: Play, action: actions.Dismiss) -> None:
    fight = play.fight
    for fighter in [fight.fighter(key) for key in action.fighters]:
        leave_fight(play, fighter)
        fight.remove(fighter)
