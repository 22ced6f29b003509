"""A power that its target resists with an ability: a mental attack, a toxin, a stun ray."""

from rules.attack_forms import DamageClass
from rules.combat.blow import Blow
from rules.combat.events import Resisted
from rules.combat.exertion import control_of
from rules.combat.play import Play
from rules.feats import Feat, Need, Override
from rules.harm.conditions import add_mark
from rules.harm.events import HealthChanged, Pool, StateChanged, Turnabout
from rules.harm.wounds import harm, stun
from rules.mechanics import Outcome
from rules.ranks import rank_of


def pool_for(deals: DamageClass) -> Pool:
    return Pool.MENTAL if deals is DamageClass.KARMIC else Pool.HEALTH


def _number(blow: Blow) -> int:
    assert blow.move.threat is not None
    return blow.move.threat.number if blow.act.damage is None else blow.act.damage


def resistance_feat(blow: Blow) -> Feat:
    threat = blow.move.threat
    assert threat is not None
    # With no attack roll to shift, the attacker's shifts move the intensity.
    burden = sum(shift.columns for shift in blow.burdens)
    if blow.actor.vitals.hyper:
        burden += control_of(blow.actor, blow.act, blow.move).columns
    columns = 0 if blow.move.weapon else blow.act.shift + burden
    return blow.target.feat(
        threat.resisted_by,
        threat.resist_tags,
        intensity=rank_of(_number(blow)).shifted(columns),
        override=Override() if blow.act.long_shot else None,
        edition=blow.fight.edition,
    )


def resist(play: Play, blow: Blow) -> None:
    threat, target = blow.move.threat, blow.target
    assert threat is not None
    feat = resistance_feat(blow)
    roll, success = None, feat.need is Need.AUTOMATIC
    if feat.need.color:
        wanted = target.habits.ask_defense and not blow.actor.who.hidden
        roll = play.offer_karma(target, "check", feat, wanted=wanted)
        success = roll.success
    stat, unrolled = threat.resisted_by, None if roll else feat
    play.events.append(
        Resisted(blow.actor.who, target.who, threat.name, stat, success, roll, unrolled)
    )
    if success:
        return
    if threat.outcome is Outcome.DAMAGE:
        pool = pool_for(threat.deals)
        play.events.append(HealthChanged(target.who, False, _number(blow), pool))
        harm(play, target, _number(blow), pool, lethal=True)
        return
    turns = play.d10("duration") if threat.turns is None else threat.turns
    if threat.outcome is Outcome.STUN:
        stun(play, target, turns or 1)
        play.events.append(StateChanged(target.who, Turnabout.STUNNED, turns or 1))
    else:
        add_mark(play, target, threat.condition or "Afflicted", threat.columns, turns or None)
