"""What follows from a use, for one target who did not stop it."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules import mechanics as kinds
from rules.attack_forms import AttackForm, DamageClass
from rules.combat.blow import Blow, worsened
from rules.combat.casting import healed_by, mark_for, put_on, strength_of
from rules.combat.checks import jolt
from rules.combat.events import Deed, Did
from rules.combat.grabbing import borrow
from rules.combat.perils import rescue
from rules.combat.play import Play
from rules.combat.power_events import Inquired
from rules.combat.state import Fighter
from rules.combat.wards import withstand
from rules.combat.zones import clear, zones_at
from rules.editions import CORE, Edition
from rules.harm.conditions import Kind, lift
from rules.harm.events import HealthChanged, Pool, StateChanged, Turnabout
from rules.harm.marks import Mark
from rules.harm.recovery import heal, stabilize
from rules.harm.states import end_state
from rules.harm.vitals import Mending, State
from rules.harm.wounds import face_death, harm, knock_out, stun
from rules.loans import DAY
from rules.mechanics import Result, WayOut
from rules.ranks import Rank, shifted_score
from rules.stats import Stat
from rules.weapons import improvised


def pool_for(deals: DamageClass, edition: Edition = CORE) -> Pool:
    return Pool.MENTAL if deals is DamageClass.KARMIC and edition.mental_health else Pool.HEALTH


def bring_about(play: Play, blow: Blow, results: Iterable[Result]) -> None:
    """Those that come once for the whole use, such as a summons, are `using.conclude`'s."""
    for result in results:
        if type(result) in _HANDLERS and blow.target.vitals.state is not State.DEAD:
            _HANDLERS[type(result)](play, blow, result)


def _unaffected(play: Play, fighter: Fighter) -> None:
    play.events.append(Did((fighter.who,), Deed.UNAFFECTED))


def _hurt(play: Play, blow: Blow, rule: kinds.Hurt) -> None:
    target, tags = blow.target, blow.move.tags
    amount = shifted_score(strength_of(blow), rule.columns)
    if rule.armor_counts:
        weapon = replace(improvised(AttackForm.ENERGY, amount), deals=rule.deals, tags=tags)
        amount = withstand(play, target, weapon)
    elif target.profile.kit.is_immune(rule.deals, tags):
        amount = 0
    else:
        amount = worsened(target, amount, rule.deals, tags)
    if not amount:
        _unaffected(play, target)
        return
    taken, pool = min(amount, target.health), pool_for(rule.deals, target.edition)
    play.events.append(HealthChanged(target.who, False, amount, pool))
    harm(play, target, amount, pool, lethal=True)
    if rule.drains and (gained := min(taken, healable(blow.actor))):
        heal(play, blow.actor, gained, Pool.HEALTH)


def healable(fighter: Fighter) -> int:
    vitals = fighter.vitals
    past_it = vitals.state is State.DEAD or vitals.death_due
    return 0 if past_it else vitals.damage + fighter.deep_damage


def healing_due(blow: Blow, rule: kinds.Mend) -> int:
    use = blow.move.use
    given = blow.target.tally(healed_by(use)) if use and rule.daily else 0
    return max(min(strength_of(blow) - given, healable(blow.target)), 0)


def curable(fighter: Fighter) -> list[Mark]:
    return [mark for mark in fighter.marks if mark.way_out is WayOut.AID]


def _mend(play: Play, blow: Blow, rule: kinds.Mend) -> None:
    patient, vitals, told = blow.target, blow.target.vitals, len(play.events)
    dying = vitals.state is State.DYING and not vitals.death_due
    for mark in () if rule.endurance else curable(patient):
        end_state(play, patient, mark)
    if dying:
        stabilize(play, patient)
    if dying or rule.endurance:
        if vitals.endurance_lost:
            lift(play, patient, Kind.IMPAIRED)
    elif amount := healing_due(blow, rule):
        heal(play, patient, amount, Pool.HEALTH)
        if rule.daily and blow.move.use:
            patient.count(healed_by(blow.move.use), amount, play.now + DAY)
    if len(play.events) == told:
        _unaffected(play, patient)


def transfer_ends(blow: Blow, rule: kinds.Transfer) -> tuple[Fighter, Fighter]:
    """Who is healed, and who is wounded."""
    if rule.to_user:
        return blow.target, blow.actor
    return blow.fight.fighters.get(blow.act.choice, blow.actor), blow.target


def _transfer(play: Play, blow: Blow, rule: kinds.Transfer) -> None:
    patient, bearer = transfer_ends(blow, rule)
    amount = min(strength_of(blow), healable(patient))
    if not amount or patient is bearer:
        _unaffected(play, blow.target)
        return
    heal(play, patient, amount, Pool.HEALTH)
    play.events.append(HealthChanged(bearer.who, False, amount))
    harm(play, bearer, amount, Pool.HEALTH, lethal=True)


def _daze(play: Play, blow: Blow, rule: kinds.Daze) -> None:
    target, vitals = blow.target, blow.target.vitals
    if rule.knocks_out and vitals.state is not State.UP and vitals.wakes_at is None:
        return
    die = play.named("out_for", "duration") if rule.knocks_out else "duration"
    turns = play.d10(die) if rule.turns is None else rule.turns
    if rule.knocks_out:
        knock_out(target, max(vitals.wakes_at or 0, play.after(turns)))
    else:
        stun(play, target, turns)
    change = Turnabout.KNOCKED_OUT if rule.knocks_out else Turnabout.STUNNED
    play.events.append(StateChanged(target.who, change, turns))


def _weaken(play: Play, blow: Blow, rule: kinds.Weaken) -> None:
    target = blow.target
    if target.rank(Stat.ENDURANCE) is Rank.SHIFT_0:
        face_death(play, target)
        return
    if not target.vitals.hurt:
        target.vitals.mending = Mending(play.now)
    target.vitals.endurance_lost += 1
    play.events.append(StateChanged(target.who, Turnabout.ENDURANCE_LOST))


def _give(play: Play, blow: Blow, rule: kinds.Give) -> None:
    put_on(play, blow.target, mark_for(play, blow, rule.state))


def ended_by(fighter: Fighter, rule: kinds.End) -> list[Mark]:
    return [mark for mark in fighter.marks if not set(mark.tags).isdisjoint(rule.tags)]


def _end(play: Play, blow: Blow, rule: kinds.End) -> None:
    """What fills the target's area goes from the whole of it."""
    marks, here = ended_by(blow.target, rule), zones_at(play.fight, play.fight.area_of(blow.target))
    zones = [zone for zone in here if not set(zone.mark.tags).isdisjoint(rule.tags)]
    clear(play, zones)
    for mark in marks:
        end_state(play, blow.target, mark)
    if not (rule.falling and rescue(play, blow.target, Kind.FALLING)) and not (marks or zones):
        _unaffected(play, blow.target)


def _borrow(play: Play, blow: Blow, rule: kinds.Borrow) -> None:
    if not borrow(play, blow, strength_of(blow), takes=rule.takes):
        _unaffected(play, blow.target)


def _ask(play: Play, blow: Blow, rule: kinds.Ask) -> None:
    about = None if blow.target is blow.actor else blow.target.who
    play.events.append(Inquired(blow.actor.who, blow.move.name, about, blow.act.note))


_HANDLERS: dict[type, Callable[[Play, Blow, Any], None]] = {
    kinds.Hurt: _hurt,
    kinds.Mend: _mend,
    kinds.Transfer: _transfer,
    kinds.Daze: _daze,
    kinds.Weaken: _weaken,
    kinds.Jolt: lambda play, blow, rule: jolt(play, blow, strength_of(blow)),
    kinds.Give: _give,
    kinds.End: _end,
    kinds.Borrow: _borrow,
    kinds.Ask: _ask,
}
