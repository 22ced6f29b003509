"""A use or a stunt from its price to what it leaves behind. Each target's part is in `results`."""

from msgspec.structs import replace

from rules.combat.actions import Act
from rules.combat.blow import WIDE, Blow, burdens_on
from rules.combat.bringing import bring, carry
from rules.combat.casting import is_willing, reuses_of, strength_of
from rules.combat.moves import Move
from rules.combat.play import Play
from rules.combat.power_events import PowerRolled, StuntTried, Used
from rules.combat.restraints import karma_price, once_a_turn
from rules.combat.state import Fight, Fighter
from rules.combat.zones import fill
from rules.feats import Feat, Need, Override, Shift
from rules.harm.events import Fizzled
from rules.harm.prices import pay
from rules.harm.vitals import HOUR
from rules.mechanics import Bring, Carry, Fill, PowerRoll, Tag
from rules.profile import Profile
from rules.ranks import rank_of
from rules.stunts import stunt_need
from rules.tries import Try, set_up

_A_POWER = frozenset({Tag.POWER})
_READING = frozenset({Tag.RESIST, Tag.MENTAL})


def begin(play: Play, action: Act, actor: Fighter, move: Move) -> bool:
    """Pays for a move, and says whether it comes off."""
    actor.purse.balance -= karma_price(actor, move)
    if once_a_turn(play.fight, action, actor, move):
        actor.turn.used += (move.id,)
    if not pay(play, actor, move.item):
        play.events.append(Fizzled(actor.who, move.name))
        return False
    if move.learning and not _try_stunt(play, action, actor, move):
        return False
    rule = move.use.rule if move.use else None
    unrolled = rule and not (rule.roll or rule.form or (move.threat and move.is_attack))
    if move.is_flourish or unrolled or (rule and rule.spread in WIDE):
        announce(play, action, actor, move)
    return True


def announce(play: Play, action: Act, actor: Fighter, move: Move) -> None:
    """An area is told without who is in it, which a hidden foe would change."""
    keys = () if move.spread in WIDE else (key for key in action.targets if key != actor.id)
    targets = tuple(play.fight.fighters[key].who for key in keys)
    play.events.append(Used(actor.who, move.name, targets, action.places, not move.is_power))


def stunt_feat(fight: Fight, action: Act, actor: Fighter, move: Move) -> Feat:
    assert move.stunt is not None
    need = stunt_need(move.stunt.attempts + 1, fight.edition)
    attempt = Try(trait=move.stunt.power, shift=0 if move.weapon else action.shift, need=need)
    return set_up(actor, attempt, fight.edition, *burdens_on(actor, changed=False))


def _try_stunt(play: Play, action: Act, actor: Fighter, move: Move) -> bool:
    """Declared Karma goes on the attack or power roll that follows, where there is one."""
    stunt, feat = move.stunt, stunt_feat(play.fight, action, actor, move)
    assert stunt is not None
    rolls_again = move.weapon is not None or bool(move.use and move.use.rule.roll)
    roll = play.roll_for(actor, "stunt", feat, declared=action.karma and not rolls_again)
    tried = (stunt.power, stunt.name, stunt.attempts + 1, feat.need)
    play.events.append(StuntTried(actor.who, *tried, roll, roll.success))
    return roll.success


def _subject(blow: Blow) -> Profile | None:
    """Whose ranks a power roll is made against."""
    rule = blow.move.use.rule.result(Bring) if blow.move.use else None
    if rule and not rule.copy:
        return blow.fight.bench[blow.act.choice].profile
    return None if blow.target is blow.actor else blow.target.profile


def power_feat(blow: Blow) -> Feat | None:
    """The user's own roll against this target, if the use takes one."""
    use = blow.move.use
    if use is None or (rule := use.rule.roll) is None:
        return None
    subject, intensity = _subject(blow), None
    if subject and rule.against:
        intensity = (min if rule.lowest else max)(subject.ranks[stat] for stat in rule.against)
    feat = blow.actor.feat(
        rule.stat,
        _A_POWER.union(use.rule.tags),
        *blow.burdens,
        Shift(0 if blow.move.weapon or blow.move.threat else blow.act.shift),
        using=use.source,
        intensity=intensity,
        override=Override() if blow.act.long_shot else None,
        edition=blow.fight.edition,
        rank_instead=None if rule.stat else rank_of(strength_of(blow)),
    )
    if subject is None or not rule.against:
        return feat
    if blow.target is not blow.actor and is_willing(blow):
        return replace(feat, need=Need.AUTOMATIC)
    return replace(feat, need=_need(rule, feat, subject, long_shot=blow.act.long_shot))


def _need(rule: PowerRoll, feat: Feat, subject: Profile, *, long_shot: bool) -> Need:
    shields = (each.rule.when for each in subject.substitutes)
    if rule.screened and any(Tag.MENTAL in when and _READING.issuperset(when) for when in shields):
        return rule.screened
    if rule.needs is None or feat.intensity is None:
        return feat.need
    need = rule.needs[(feat.intensity >= feat.column) + (feat.intensity > feat.column)]
    return Need.RED if long_shot and need is Need.IMPOSSIBLE else need


def passes_power_roll(play: Play, blow: Blow, *, first: bool) -> bool:
    feat = None if blow.immune else power_feat(blow)
    success = True
    if feat and blow.move.use and (rule := blow.move.use.rule.roll):
        roll, success = None, feat.need is Need.AUTOMATIC
        if feat.need.color:
            declared = first and blow.act.karma and blow.move.weapon is None
            roll = play.roll_for(blow.actor, "power", feat, declared=declared)
            success = roll.success
        target = None if blow.target is blow.actor else blow.target.who
        summons = blow.move.use.rule.result(Bring) and blow.fight.bench.get(blow.act.choice)
        about = summons.who if summons else target
        play.events.append(
            PowerRolled(
                blow.actor.who, blow.move.name, success, about, roll, rule.stat, bool(rule.against)
            )
        )
    return success


def conclude(play: Play, action: Act, actor: Fighter, move: Move, reached: list[Fighter]) -> None:
    """The results that come once, for those whom the power roll let it reach."""
    assert move.use is not None
    blow = Blow(play.fight, action, actor, actor, move)
    play.suffix = ""
    for result in move.use.rule.results if reached or not action.targets else ():
        if isinstance(result, Fill):
            fill(play, blow, result, reached)
        elif isinstance(result, Carry) and reached:
            carry(play, blow, result, reached)
        elif isinstance(result, Bring) and reached:
            bring(play, blow, result)
    if move.use.rule.tiring:
        actor.count(reuses_of(move.use), 1, play.now + HOUR)
