"""An attack from its defense to its last consequence."""

from msgspec.structs import replace

from rules import karma
from rules.attack_forms import AttackForm, DamageClass, Effect
from rules.combat.blow import Blow, field_is_up, known_to
from rules.combat.checks import check_result
from rules.combat.defenses import UNDEFENDED, Reaction, defend
from rules.combat.events import Attacked, Deed, Did, Rebounded
from rules.combat.grabbing import take_away, thing_grabbed
from rules.combat.holds import release, wrestle
from rules.combat.moves import armor_of
from rules.combat.play import HOLD_BACK, LET_IT_STAND, Play, Question, Topic
from rules.combat.resisting import pool_for, resist
from rules.combat.scene.bystanders import intercepted
from rules.combat.scene.events import Gesture, Gestured
from rules.combat.scene.things import strike_something_hard
from rules.combat.state import FIGHTING_SIDES, Defense, Fighter
from rules.combat.surprise import after_noticing
from rules.combat.wards import break_barriers, drop_field, reflection, soak
from rules.feats import Roll
from rules.harm.events import Pool
from rules.harm.states import end_state
from rules.harm.wounds import collapse_if_spent, harm, wound
from rules.mechanics import Flag, Moment, Restriction
from rules.protection import breaks_field
from rules.ranks import rank_of
from rules.stats import Stat
from rules.table import Color

_MISS, _KILL = Effect.MISS, Effect.KILL


def attack(play: Play, blow: Blow) -> None:
    actor, target = blow.actor, blow.target
    if target.vitals.marks:
        _break_charms(play, blow)
    sly = blow.act.tactics or actor.profile.kit.flags
    if sly and blow.blindside:
        play.no_karma_for |= {target.id}
    if blow.move.weapon is None:
        resist(play, blow)
        return
    if target.side not in FIGHTING_SIDES or target.turn.shielded_by:
        blow = intercepted(play, blow)
    if sly:
        blow = after_noticing(play, blow)
    reaction = defend(play, blow)
    event = roll_to_hit(play, blow, reaction)
    if sly and blow.from_nowhere:
        actor.count(known_to(blow.target), for_the_fight=True)
    if event.effect is _MISS:
        play.events.append(event)
        if reaction.guard and reaction.guard.defense is Defense.LURE and not blow.act.wielded:
            _rebound(play, blow, min(blow.damage, blow.act.behind), lured=True)
        elif (hostage := blow.hostage) and not blow.form.row.wrestling:
            play.events.append(Gestured(blow.actor.who, Gesture.HITS_HOSTAGE, (hostage.who,)))
            stray = replace(event, target=hostage.who, effect=Effect.HIT, guard=None, roll=None)
            _hit(play, replace(blow, target=hostage), UNDEFENDED, replace(stray, color=None))
    else:
        _hit(play, blow, reaction, event)


def _hit(play: Play, blow: Blow, reaction: Reaction, event: Attacked) -> None:
    if blow.immune:
        play.events.append(replace(event, effect=Effect.HIT, dealt=0, futile=True, immune=True))
    elif blow.move.threat or blow.move.use:
        play.events.append(replace(event, effect=Effect.HIT))
        resist(play, blow)
    elif not blow.move.hurts:
        _grip(play, blow, event)
    elif blow.target.vitals.marks and (barriers := blow.barriers_broken):
        play.events.append(replace(event, dealt=0, futile=True))
        break_barriers(play, blow.target, barriers, blow.damage)
    else:
        _land(play, blow, reaction, event)


def _break_charms(play: Play, blow: Blow) -> None:
    for mark in blow.target.marks:
        theirs = mark.has(Flag.CHARMED) and mark.source and mark.source.id == blow.actor.id
        if theirs and (blow.move.hurts or blow.move.binds):
            end_state(play, blow.target, mark)


def _grip(play: Play, blow: Blow, event: Attacked) -> None:
    weapon = blow.weapon
    strength = rank_of(weapon.damage) if weapon.as_strength else blow.actor.rank(Stat.STRENGTH)
    futile = event.effect is Effect.TAKE and strength < blow.target.rank(Stat.STRENGTH)
    hostage = _hostage_grabbed(blow)
    item = thing_grabbed(blow) if blow.form is AttackForm.GRAB and not hostage else None
    if hostage and hostage.hold:
        captor = blow.fight.fighters[hostage.hold.by]
        futile = event.effect is Effect.TAKE and strength < captor.rank(Stat.STRENGTH)
    play.events.append(replace(event, futile=futile))
    wrestle(blow, event.effect)
    if hostage and not futile:
        release(play, hostage)
    if item and not futile:
        take_away(play, blow, item, ruined=event.effect is Effect.BREAK)


def _hostage_grabbed(blow: Blow) -> Fighter | None:
    """A grab at either of the two pulls a hostage free, unless it names something else."""
    if blow.form is not AttackForm.GRAB or blow.act.choice or blow.act.note:
        return None
    return blow.target if blow.target.hold and blow.target.hold.shield else blow.hostage


def roll_to_hit(play: Play, blow: Blow, reaction: Reaction) -> Attacked:
    act, actor, form = blow.act, blow.actor, blow.form
    roll = color = None
    if reaction.avoided:
        effect = Effect.MISS
    elif reaction.walked_into_it and not blow.needs_a_bullseye:
        effect = Effect.HOLD if form is AttackForm.GRAPPLE else Effect.GRAB
    else:
        roll = _attack_roll(play, blow, reaction)
        color = Color.GREEN if reaction.autohit and roll.color is Color.WHITE else roll.color
        if act.worst_color and act.worst_color.level < color.level:
            color = act.worst_color
        effect = form.effect(color)
        if effect is _KILL and _holds_back(play, blow, roll):
            color, effect = Color.YELLOW, form.effect(Color.YELLOW)
        if play.fight.props and color is Color.GREEN and blow.needs_a_bullseye:
            effect = Effect.MISS
    event = Attacked(
        attacker=actor.who,
        target=blow.target.who,
        move=blow.move.name,
        form=form,
        effect=effect,
        guard=reaction.guard,
        roll=roll,
        color=color,
        stat=play.edition.rolled(blow.stat),
        note=act.note,
    )
    if actor.vitals.marks and (master := blow.fight.master_of(actor)):
        event = replace(event, master=master)
    return _with_what_is_grabbed(blow, event) if form.row.wrestling else event


def _with_what_is_grabbed(blow: Blow, event: Attacked) -> Attacked:
    if _hostage_grabbed(blow):
        effect = Effect.GRAB if event.effect is Effect.BREAK else event.effect
        return replace(event, effect=effect, note="the hostage")
    item = thing_grabbed(blow) if blow.form is AttackForm.GRAB and not event.note else None
    return replace(event, note=item.name) if item else event


def _holds_back(play: Play, blow: Blow, roll: Roll) -> bool:
    """One payment lowers the roll for everyone whom it strikes."""
    actor = blow.actor
    if blow.sweeping and play.held_back:
        return True
    barred = actor.profile.kit.limit(blow.move.item, Restriction.FULL_STRENGTH)
    if barred or not blow.move.hurts or blow.immune or actor.purse.balance < karma.HOLDING_BACK:
        return False
    if not blow.act.hold_back:
        # A pause over a hidden target would give that one away.
        if not actor.habits.ask_karma or actor.who.hidden or blow.target.who.hidden:
            return False
        question = Question(
            key=f"hold back:{actor.id}" + ("" if blow.sweeping else play.suffix),
            topic=Topic.HOLD_BACK,
            fighter=actor.id,
            choices=(LET_IT_STAND, HOLD_BACK),
            form=blow.form,
            roll=roll,
        )
        if play.ask(question).choice != HOLD_BACK:
            return False
    actor.purse.balance -= karma.HOLDING_BACK
    play.held_back = True
    play.events.append(Did((actor.who,), Deed.HELD_BACK))
    return True


def _attack_roll(play: Play, blow: Blow, reaction: Reaction) -> Roll:
    feat, suffix = blow.feat(*reaction.shifts), play.suffix
    if blow.sweeping:
        if play.sweep:
            return feat.roll(play.sweep.die, play.sweep.karma)
        play.suffix = ""
    play.sweep = play.roll_for(
        blow.actor, "attack", feat, declared=blow.act.karma, form=blow.move.form
    )
    play.suffix = suffix
    return play.sweep


def _land(play: Play, blow: Blow, reaction: Reaction, event: Attacked) -> None:
    target, weapon, damage = blow.target, blow.weapon, blow.damage
    deals, protection = weapon.deals, blow.protection(*reaction.covers)
    dealt = max(damage - protection, 0)
    pool = pool_for(deals, target.profile.edition)
    play.events.append(
        replace(
            event,
            deals=deals,
            damage=damage,
            protection=protection,
            dealt=dealt,
            futile=not dealt,
            off_health=deals is DamageClass.KARMIC and pool is Pool.HEALTH,
        )
    )
    jarring = protection and event.effect in (Effect.SLAM, Effect.STUN) and blow.studied
    to_reach = blow.protection(*reaction.covers, body_armor=False) if jarring else protection
    covers = target.profile.covers
    if covers and breaks_field(covers, damage) and field_is_up(target):
        drop_field(play, target)
    returned = soak(play, target, damage, deals, weapon.tags)
    if dealt:
        wound(play, target, dealt, pool)
    if damage >= to_reach:
        check_result(play, blow, event.effect, dealt)
    if dealt:
        collapse_if_spent(play, target, lethal=blow.lethal)
    if blow.act.wielded:
        strike_something_hard(play, blow.actor, blow.act, armor_of(target.profile))
    elif blow.move.charges:
        _rebound(play, blow, min(damage, protection), lured=False)
    if blow.actor.profile.kit.triggers or target.profile.kit.triggers:
        play.set_off(blow.actor, Moment.HITS, target, item=blow.move.item, tags=weapon.tags)
        play.set_off(target, Moment.IS_HIT, blow.actor, tags=weapon.tags)
    if returned and (echo := reflection(play, blow, returned)):
        _send_back(play, echo)


def _send_back(play: Play, echo: Blow) -> None:
    before = play.suffix, play.sweep, play.held_back
    play.suffix, play.bounces = f"{play.suffix}.reflected", play.bounces + 1
    attack(play, echo)
    play.suffix, play.sweep, play.held_back = before
    play.bounces -= 1


def _rebound(play: Play, blow: Blow, stopped: int, *, lured: bool) -> None:
    charger = blow.actor
    amount = max(stopped - armor_of(charger.profile), 0)
    if amount or lured:
        play.events.append(Rebounded(charger.who, amount, lured))
        suffix, play.suffix = play.suffix, f"{play.suffix}.charger"
        harm(play, charger, amount, Pool.HEALTH)
        play.suffix = suffix
