"""A power that its target resists with an ability: a mental attack, a toxin, a stun ray."""

from rules.combat.blow import Blow
from rules.combat.casting import is_willing, strength_of, tried_with
from rules.combat.events import Deed, Did, Resisted
from rules.combat.exertion import control_of
from rules.combat.play import Play
from rules.combat.power_events import Used
from rules.combat.results import bring_about
from rules.combat.results import pool_for as pool_for
from rules.feats import Feat, Need, Override
from rules.loans import DAY
from rules.mechanics import Daze, Give, Hurt, Lasts, Outcome, Result, State, WayOut
from rules.ranks import rank_of


def resistance_feat(blow: Blow) -> Feat:
    threat = blow.move.threat
    assert threat is not None
    # With no attack roll to shift, the attacker's shifts move the intensity.
    burden = sum(shift.columns for shift in blow.burdens)
    if blow.actor.vitals.hyper and not blow.unbidden:
        burden += control_of(blow.actor, blow.act, blow.move).columns
    columns = 0 if blow.move.weapon else blow.act.shift + burden
    return blow.target.feat(
        threat.resisted_by,
        threat.resist_tags,
        intensity=rank_of(strength_of(blow)).shifted(columns),
        override=Override() if blow.act.long_shot else None,
        edition=blow.fight.edition,
    )


def resist(play: Play, blow: Blow) -> bool:
    """The target's roll, if it takes one, and then whatever follows. Says whether it took hold."""
    use, target = blow.move.use, blow.target
    if blow.immune:
        told = blow.move.weapon or any(isinstance(event, Used) for event in play.events)
        if not (told or blow.unbidden):
            play.events.append(Used(blow.actor.who, blow.move.name, (target.who,)))
        play.events.append(Did((target.who,), Deed.UNAFFECTED))
        return False
    if blow.move.threat and not is_willing(blow) and _resists(play, blow):
        if use and use.rule.one_try_a_day:
            target.count(tried_with(use), 1, play.now + DAY)
        return False
    if use:
        bring_about(play, blow, use.rule.results)
    else:
        _afflict(play, blow)
    return True


def _resists(play: Play, blow: Blow) -> bool:
    threat, target = blow.move.threat, blow.target
    assert threat is not None
    feat = resistance_feat(blow)
    roll, success = None, feat.need is Need.AUTOMATIC
    if feat.need.color:
        wanted = target.habits.ask_defense and not blow.actor.who.hidden
        roll = play.offer_karma(target, play.named("resist", "check"), feat, wanted=wanted)
        success = roll.success
    stat, unrolled = play.edition.rolled(threat.resisted_by), None if roll else feat
    play.events.append(
        Resisted(blow.actor.who, target.who, threat.name, stat, success, roll, unrolled)
    )
    return success


def _afflict(play: Play, blow: Blow) -> None:
    """An affliction is a use with one result."""
    threat = blow.move.threat
    assert threat is not None
    result: Result = Hurt(threat.deals)
    if threat.outcome is Outcome.STUN:
        result = Daze(None if threat.turns is None else threat.turns or 1)
    elif threat.outcome is Outcome.CONDITION:
        endless = threat.turns == 0
        state = State(
            threat.condition or "Afflicted",
            columns=threat.columns,
            lasts=Lasts.FIGHT if endless else Lasts.TURNS,
            count=threat.turns,
            way_out=WayOut.RESIST if endless else WayOut.NONE,
        )
        result = Give(state)
    bring_about(play, blow, (result,))
