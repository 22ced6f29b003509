"""A defense is a reaction, chosen and rolled before the attack."""

import msgspec

from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm, DamageClass
from rules.combat.blow import PARTLY_HELD, Blow
from rules.combat.events import Guard
from rules.combat.play import Answer, Play, Question, Topic
from rules.combat.state import STANCES, Defense, Fighter, Side
from rules.errors import RuleError
from rules.feats import Feat, Shift
from rules.mechanics import Layer, Tag
from rules.protection import Cover
from rules.ranks import Rank
from rules.stats import Stat
from rules.table import Color

# Each is for white, green, yellow and red.
DODGE_COLUMNS = (0, -2, -4, -6)
BLOCK_COLUMNS = (-6, -4, -2, 1)
OPENING_COLUMNS = (0, 0, 1, 2)

_LURED = Shift(2, "lured")
_CATCHING = Shift(-3, "aimed at the catcher")
_FUMBLED = Shift(-2, "failed to change action")
_BEYOND_CATCHING = (DamageClass.ENERGY, DamageClass.FORCE)
_TAGS = {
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
    if blow.form is AttackForm.ESCAPE or blow.blindside or blow.immune:
        return False
    return target.able and not target.fully_held and target.withdrawn is None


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
        case Defense.BLOCK if not form.row.blockable or blow.weapon.deals not in PHYSICAL_DAMAGE:
            return "Only blunt, edged, thrown and force attacks can be blocked."
        case Defense.LURE if form is not AttackForm.CHARGE:
            return "Only a charge can be lured."
        case Defense.CATCH:
            return _objection_to_catching(blow)
    return ""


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
    if defense is Defense.BLOCK:
        return max(Stat.UPPER, Stat.LOWER, key=target.rank)
    if defense is Defense.CATCH:
        return Stat.DEXTERITY
    return Stat.BALANCE if form.row.ranged else Stat.DEFENSE


def defense_feat(target: Fighter, form: AttackForm, defense: Defense) -> Feat:
    shifts = []
    if defense in (Defense.DODGE, Defense.LURE):
        spare = target.profile.free_dodges - target.turn.dodges - 1
        shifts.append(Shift(min(spare, 0), "dodging again"))
    if defense is Defense.CATCH:
        shifts.append(_CATCHING)
    if target.hold:
        shifts.append(PARTLY_HELD)
    if target.turn.fumbled:
        shifts.append(_FUMBLED)
    return target.feat(defense_stat(target, form, defense), _TAGS[defense], *shifts)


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
    if blow.fight.side_of(target) is Side.BYSTANDERS:
        return Answer(Defense.NONE)
    stance = target.turn.stance
    if stance and not objection(blow, stance):
        return Answer(stance) if blow.actor.who.hidden else _ask(play, blow, stance, ())
    if blow.actor.who.hidden:
        return Answer(Defense.DODGE)
    usual = Defense.DODGE if objection(blow, target.habits.defense) else target.habits.defense
    return _ask(play, blow, usual, (*Defense, Defense.NONE)[1:])


def _ask(play: Play, blow: Blow, usual: Defense, alternatives: tuple[Defense, ...]) -> Answer:
    """With no alternatives, all that is left to ask about is Karma."""
    target = blow.target
    if not target.habits.ask_defense or target.who.hidden:
        return Answer(usual)
    others = [d for d in alternatives if d is not usual and not objection(blow, d)]
    if not (others or play.can_spend(target)):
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
    return (
        Answer(Defense.DODGE, answer.karma) if objection(blow, Defense(answer.choice)) else answer
    )


def defend(play: Play, blow: Blow) -> Reaction:
    target = blow.target
    answer = _choose(play, blow)
    defense = Defense(answer.choice)
    if defense is Defense.NONE:
        return UNDEFENDED
    feat = defense_feat(target, blow.form, defense)
    # Karma declared against a volley goes on its first roll.
    declared = answer.karma and target.id not in play.defended and play.can_spend(target)
    play.defended.add(target.id)
    roll = play.roll_for(target, "defense", feat, declared=declared)
    guard = Guard(defense, defense_stat(target, blow.form, defense), roll)
    level, failed = roll.color.level, roll.color is Color.WHITE
    if defense in STANCES:
        target.turn.take_stance(defense)
    match defense:
        case Defense.EVADE:
            target.turn.next_openings[blow.actor.id] = OPENING_COLUMNS[level]
            return Reaction(guard, avoided=not failed, autohit=failed)
        case Defense.BLOCK:
            armor = target.rank(guard.stat).shifted(BLOCK_COLUMNS[level]).standard
            return Reaction(guard, covers=(Cover("Block", Layer.ARMOR, armor),))
        case Defense.CATCH:
            caught = level >= Color.YELLOW.level
            return Reaction(guard, avoided=caught, autohit=not caught)
    # A count that rose for no visible reason would give a hidden attacker away.
    target.turn.dodges += not blow.actor.who.hidden
    dodge = Shift(DODGE_COLUMNS[level], "dodge")
    shifts = (_LURED, dodge) if defense is Defense.LURE else (dodge,)
    return Reaction(guard, shifts, walked_into_it=failed and blow.form.row.wrestling)
