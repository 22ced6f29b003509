"""An attack from its defense to its last consequence."""

from msgspec.structs import replace

from rules.attack_forms import AttackForm, Effect
from rules.combat.blow import Blow, field_is_up
from rules.combat.checks import check_result
from rules.combat.defenses import Reaction, defend
from rules.combat.events import Attacked, Rebounded
from rules.combat.holds import wrestle
from rules.combat.moves import armor_of
from rules.combat.play import Play
from rules.combat.resisting import pool_for, resist
from rules.combat.state import Defense
from rules.combat.surprise import after_noticing
from rules.combat.tending import drop_field
from rules.feats import Roll
from rules.harm.events import Pool
from rules.harm.wounds import collapse_if_spent, harm, wound
from rules.protection import breaks_field
from rules.stats import Stat
from rules.table import Color


def attack(play: Play, blow: Blow) -> None:
    if blow.blindside:
        play.no_karma_for.add(blow.target.id)
    if blow.move.weapon is None:
        resist(play, blow)
        return
    blow = after_noticing(play, blow)
    reaction = defend(play, blow)
    event = _rolled(play, blow, reaction)
    if event.effect is Effect.MISS:
        play.events.append(event)
        if reaction.guard and reaction.guard.defense is Defense.LURE:
            _rebound(play, blow, min(blow.damage, blow.act.behind), lured=True)
    elif blow.move.threat:
        play.events.append(replace(event, effect=Effect.HIT))
        resist(play, blow)
    elif blow.form.row.wrestling:
        weaker = blow.actor.rank(Stat.STRENGTH) < blow.target.rank(Stat.STRENGTH)
        play.events.append(replace(event, futile=weaker and event.effect is Effect.TAKE))
        wrestle(blow, event.effect)
    else:
        _land(play, blow, reaction, event)


def _rolled(play: Play, blow: Blow, reaction: Reaction) -> Attacked:
    roll = color = None
    if reaction.avoided:
        effect = Effect.MISS
    elif reaction.walked_into_it:
        effect = Effect.HOLD if blow.form is AttackForm.GRAPPLE else Effect.GRAB
    else:
        roll = _attack_roll(play, blow, reaction)
        color = Color.GREEN if reaction.autohit and roll.color is Color.WHITE else roll.color
        if blow.act.worst_color and blow.act.worst_color.level < color.level:
            color = blow.act.worst_color
        effect = blow.form.effect(color)
    return Attacked(
        attacker=blow.actor.who,
        target=blow.target.who,
        move=blow.move.name,
        form=blow.form,
        effect=effect,
        guard=reaction.guard,
        roll=roll,
        color=color,
        stat=blow.stat,
        note=blow.act.note,
    )


def _attack_roll(play: Play, blow: Blow, reaction: Reaction) -> Roll:
    feat = blow.feat(*reaction.shifts)
    if blow.sweeping and play.sweep:
        return feat.roll(play.sweep.die, play.sweep.karma)
    suffix, play.suffix = play.suffix, "" if blow.sweeping else play.suffix
    play.sweep = play.roll_for(blow.actor, "attack", feat, declared=blow.act.karma, form=blow.form)
    play.suffix = suffix
    return play.sweep


def _land(play: Play, blow: Blow, reaction: Reaction, event: Attacked) -> None:
    target, damage, deals = blow.target, blow.damage, blow.weapon.deals
    protection = blow.protection(*reaction.covers)
    dealt = max(damage - protection, 0)
    play.events.append(
        replace(
            event, deals=deals, damage=damage, protection=protection, dealt=dealt, futile=not dealt
        )
    )
    jarring = event.effect in (Effect.SLAM, Effect.STUN) and blow.studied
    to_reach = blow.protection(*reaction.covers, body_armor=False) if jarring else protection
    if field_is_up(target) and breaks_field(target.profile.covers, damage):
        drop_field(play, target)
    if dealt:
        wound(play, target, dealt, pool_for(deals))
    if damage >= to_reach:
        check_result(play, blow, event.effect, dealt)
    if dealt:
        collapse_if_spent(play, target, lethal=blow.lethal)
    if blow.form is AttackForm.CHARGE:
        _rebound(play, blow, min(damage, protection), lured=False)


def _rebound(play: Play, blow: Blow, stopped: int, *, lured: bool) -> None:
    charger = blow.actor
    amount = max(stopped - armor_of(charger.profile), 0)
    if amount or lured:
        play.events.append(Rebounded(charger.who, amount, lured))
        suffix, play.suffix = play.suffix, f"{play.suffix}.charger"
        harm(play, charger, amount, Pool.HEALTH)
        play.suffix = suffix
