"""A defense is a reaction, chosen and rolled before the attack."""

import msgspec

from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm, DamageClass
from rules.combat.blow import PARTLY_HELD, Blow
from rules.combat.dodging import too_late_to_dodge
from rules.combat.events import Guard
from rules.combat.play import Answer, Play, Question, Topic
from rules.combat.state import DODGING, FIGHTING_SIDES, STANCES, Defense, Fighter, Side
from rules.errors import RuleError
from rules.feats import Feat, Roll, Shift
from rules.mechanics import Layer, Tag
from rules.protection import Cover
from rules.ranks import Rank
from rules.stats import Stat
from rules.table import Color

# Each is for white, green, yellow and red.
DODGE_COLUMNS = (0, -2, -4, -6)
BLOCK_COLUMNS = (-6, -4, -2, 1)
OPENING_COLUMNS = (0, 0, 1, 2)

_DODGED = tuple(Shift(columns, "dodge") for columns in DODGE_COLUMNS)
_LURED = Shift(2, "lured")
_CATCHING = Shift(-3, "aimed at the catcher")
_FUMBLED = Shift(-2, "failed to change action")
_DODGE = Defense.DODGE
_DODGES = (Defense.DODGE, Defense.LURE)
_BEYOND_CATCHING = (DamageClass.ENERGY, DamageClass.FORCE)
_ROLLED_WITH = {
    Defense.DODGE: frozenset({Tag.DODGE}),
    Defense.LURE: frozenset({Tag.DODGE}),
    Defense.EVADE: frozenset({Tag.EVADE}),
    Defense.BLOCK: frozenset({Tag.BLOCK}),
    Defense.CATCH: frozenset({Tag.CATCH}),
}


class Reaction(msgspec.Struct, frozen=True):
    """What a defense does to the attack."""

    guard: Guard | None = None
    shifts: tuple[Shift, ...] = ()
    covers: tuple[Cover, ...] = ()
    avoided: bool = False
    autohit: bool = False
    walked_into_it: bool = False


UNDEFENDED = Reaction()


def can_defend(blow: Blow) -> bool:
    target = blow.target
    if target.withdrawn or not target.able or target.fully_held or blow.blindside or blow.immune:
        return False
    return blow.move.hurts or blow.form is not AttackForm.ESCAPE


def objection(blow: Blow, defense: Defense) -> str:
    """Why this defense is not open against this blow, or "" if it is."""
    name, form = blow.target.who.name, blow.form
    if defense in STANCES and blow.target.turn.attacked:
        return f"{name} has attacked this turn, and so cannot {defense}."
    if defense in STANCES and (stance := blow.target.turn.stance) not in (None, defense):
        return f"{name} chose to {stance} this turn, and so cannot {defense}."
    match defense:
        case Defense.EVADE if form.row.ranged or form is AttackForm.CHARGE:
            return "Only a melee attack can be evaded."
        case Defense.EVADE if blow.target.turn.evading not in ("", blow.actor.id):
            return f"{name} is evading someone else, and can evade only one foe a turn."
        case Defense.BLOCK if not form.row.blockable or blow.weapon.deals not in PHYSICAL_DAMAGE:
            return "Only blunt, edged, thrown and force attacks can be blocked."
        case Defense.LURE if form is not AttackForm.CHARGE:
            return "Only a charge can be lured."
        case Defense.CATCH:
            return _objection_to_catching(blow)
    return _objection_to_dodging(blow) if defense in _DODGES else ""


def _objection_to_dodging(blow: Blow) -> str:
    edition = blow.target.edition
    if edition.dodge_stats[blow.form] is None:
        return "A dodge does nothing against that kind of attack."
    return too_late_to_dodge(blow.target) if edition.dodge_lasts_a_turn else ""


def _objection_to_catching(blow: Blow) -> str:
    tags = blow.weapon.tags
    if Tag.THROWN in tags:
        needed = Rank.REMARKABLE
    elif blow.form is AttackForm.SHOOTING and blow.weapon.deals not in _BEYOND_CATCHING:
        needed = Rank.AMAZING if Tag.BOW in tags else Rank.UNEARTHLY
    else:
        return "Only thrown things, arrows and bullets can be caught."
    if blow.target.rank(Stat.DEXTERITY) < needed:
        return f"Catching that takes {needed.label} Agility."
    return ""


def defense_stat(target: Fighter, form: AttackForm, defense: Defense) -> Stat:
    if defense in _DODGES:
        # The Judge can force a dodge against anything.
        return target.profile.edition.dodge_stats[form] or Stat.BALANCE
    if defense is Defense.BLOCK:
        return max(Stat.UPPER, Stat.LOWER, key=target.rank)
    if defense is Defense.CATCH:
        return Stat.DEXTERITY
    return Stat.BALANCE if form.row.ranged else Stat.DEFENSE


def lasts_a_turn(target: Fighter, defense: Defense) -> bool:
    return target.profile.edition.dodge_lasts_a_turn and defense in _DODGES


def defense_feat(target: Fighter, form: AttackForm, defense: Defense) -> Feat:
    stat, lasting = defense_stat(target, form, defense), lasts_a_turn(target, defense)
    if lasting and target.turn.dodge:
        return target.turn.dodge.feat
    return _feat(target, stat, defense, lasting)


def _feat(target: Fighter, stat: Stat, defense: Defense, lasting: bool) -> Feat:
    turn = target.turn
    shifts: tuple[Shift, ...] = ()
    if defense in _DODGES:
        if not lasting and (over := turn.dodges + 1 - target.profile.free_dodges) > 0:
            shifts = (Shift(-over, "dodging again"),)
    elif defense is Defense.CATCH:
        shifts = (_CATCHING,)
    if target.hold:
        shifts += (PARTLY_HELD,)
    if turn.fumbled:
        shifts += (_FUMBLED,)
    feat = target.unopposed_feat(stat, _ROLLED_WITH[defense], shifts)
    return feat.without(DODGING, target.edition) if lasting else feat


def usual_defense(blow: Blow) -> Defense:
    """What the target does unless told otherwise. Nobody can ready much for a hidden attacker."""
    target = blow.target
    if not can_defend(blow) or blow.fight.side_of(target) not in FIGHTING_SIDES:
        return Defense.NONE
    if (stance := target.turn.stance) and not objection(blow, stance):
        return stance
    habit = target.habits.defense
    if habit == _DODGE or blow.actor.who.hidden:
        return _dodge_or_nothing(blow)
    if habit == Defense.NONE:
        return _dodge_or_nothing(blow) if target.turn.dodging else Defense.NONE
    return _dodge_or_nothing(blow) if objection(blow, habit) else Defense(habit)


def _dodge_or_nothing(blow: Blow) -> Defense:
    """A dodge that has a price is never begun for want of something better."""
    target, edition = blow.target, blow.target.profile.edition
    if edition.dodge_stats[blow.form] is None:
        return Defense.NONE
    if not edition.dodge_lasts_a_turn or target.turn.dodging:
        return _DODGE
    willing = target.habits.always_dodges and not blow.actor.who.hidden
    return Defense.DODGE if willing and not too_late_to_dodge(target) else Defense.NONE


def _choose(play: Play, blow: Blow) -> Answer:
    target, ordered = blow.target, blow.act.defense
    if ordered is not None and blow.act.force:
        return Answer(ordered)
    if not can_defend(blow):
        return Answer(Defense.NONE)
    if ordered is not None:
        if reason := objection(blow, ordered):
            raise RuleError(reason, field="defense")
        return Answer(ordered)
    usual = usual_defense(blow)
    if not target.habits.ask_defense or blow.actor.who.hidden or target.who.hidden:
        return Answer(usual)
    settled = usual is Defense.DODGE and target.turn.dodge is not None
    if settled or blow.fight.side_of(target) is Side.BYSTANDERS:
        return Answer(usual)
    return _ask(
        play, blow, usual, () if usual is target.turn.stance else (*Defense, Defense.NONE)[1:]
    )


def _ask(play: Play, blow: Blow, usual: Defense, alternatives: tuple[Defense, ...]) -> Answer:
    """With no alternatives, all that is left to ask about is Karma."""
    target = blow.target
    others = [d for d in alternatives if d is not usual and not objection(blow, d)]
    if not (others or (play.can_spend(target) and usual is not Defense.NONE)):
        return Answer(usual)
    # One key for the whole volley, so that it is asked once.
    question = Question(
        key=f"defense:{target.id}",
        topic=Topic.DEFENSE,
        fighter=target.id,
        choices=(usual, *others),
        purpose="defense",
        die="defense" + play.suffix,
        attackers=tuple(play.fight.fighters[actor].who for actor in blow.act.actors),
        form=blow.form,
    )
    answer = play.ask(question)
    # What suited the volley's first attack may not suit this one.
    unsuited = objection(blow, Defense(answer.choice))
    return Answer(_dodge_or_nothing(blow), answer.karma) if unsuited else answer


def _roll(play: Play, blow: Blow, stat: Stat, defense: Defense, *, karma: bool) -> Roll:
    target, lasting = blow.target, lasts_a_turn(blow.target, defense)
    if lasting and target.turn.dodge:
        return target.turn.dodge
    # Karma declared against a volley goes on its first roll.
    declared = karma and target.id not in play.defended and play.can_spend(target)
    if declared:
        play.defended |= {target.id}
    feat = _feat(target, stat, defense, lasting)
    roll = play.roll_for(target, "defense", feat, declared=declared)
    # A roll that was already made for no visible reason would give a hidden attacker away.
    if lasting and not blow.actor.who.hidden:
        target.turn.dodging, target.turn.dodge = True, roll
    return roll


def defend(play: Play, blow: Blow) -> Reaction:
    target, form = blow.target, blow.form
    if blow.act.defense is None and not target.habits.ask_defense:
        defense, karma = usual_defense(blow), False
    else:
        answer = _choose(play, blow)
        defense, karma = Defense(answer.choice), answer.karma
    if defense not in _ROLLED_WITH:
        return UNDEFENDED
    stat = defense_stat(target, form, defense)
    roll = _roll(play, blow, stat, defense, karma=karma)
    guard = Guard(defense, target.profile.edition.rolled(stat), roll)
    if defense not in _DODGES:
        return _stand_firm(blow, guard, roll.color)
    # A count that rose for no visible reason would give a hidden attacker away.
    target.turn.dodges += not blow.actor.who.hidden
    dodge = _DODGED[roll.color.level]
    shifts = (dodge,) if defense is _DODGE else (_LURED, dodge)
    return Reaction(guard, shifts, walked_into_it=form.row.wrestling and roll.color is Color.WHITE)


def _stand_firm(blow: Blow, guard: Guard, color: Color) -> Reaction:
    """An evasion, a block or a catch."""
    target, defense = blow.target, guard.defense
    if defense is Defense.CATCH:
        caught = color.level >= Color.YELLOW.level
        return Reaction(guard, avoided=caught, autohit=not caught)
    target.turn.take_stance(defense)
    if defense is Defense.BLOCK:
        armor = target.rank(guard.stat).shifted(BLOCK_COLUMNS[color.level]).standard
        return Reaction(guard, covers=(Cover("Block", Layer.ARMOR, armor),))
    target.turn.next_openings[blow.actor.id] = OPENING_COLUMNS[color.level]
    if target.edition.evades_one_foe and not blow.actor.who.hidden:
        target.turn.evading = blow.actor.id
    return Reaction(guard, avoided=color is not Color.WHITE, autohit=color is Color.WHITE)
