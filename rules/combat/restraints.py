"""What states, limitations and prices forbid. Each refusal comes before anything changes."""

from rules import mechanics as kinds
from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm, DamageClass
from rules.combat.actions import Act
from rules.combat.aiming import range_of
from rules.combat.blow import WIDE, Blow
from rules.combat.bringing import MAX_CONJURED, conjured_by, seats_for
from rules.combat.casting import tried_with
from rules.combat.initiative import possible_counts
from rules.combat.moves import (
    SHOCKWAVE,
    SHOCKWAVE_MARGIN,
    Move,
    SceneMove,
    Special,
    own_ways_out,
    ways_to_help,
)
from rules.combat.results import curable, healable, healing_due, transfer_ends
from rules.combat.state import Fight, Fighter, Phase
from rules.errors import RuleError
from rules.harm.prices import has_fired, used_up
from rules.harm.toggles import active_toggles
from rules.harm.vitals import State
from rules.karma import STAKE
from rules.mechanics import Aim, Flag, Restriction, Spread, Tag
from rules.ranks import rank_of
from rules.stats import ABILITIES, Stat
from rules.stunts import ATTEMPT_KARMA
from rules.wording import counted

_BODILY = (*PHYSICAL_DAMAGE, DamageClass.ENERGY, DamageClass.STUN)
_TAKES_A_BODY = (SceneMove.HOSTAGE, SceneMove.LIFT, SceneMove.GUARD, SHOCKWAVE.id)
_BODILESS = frozenset({Tag.MAGIC, Tag.MENTAL})
_NEED_AN_OCCASION = {Special.BREAK_FREE, Special.FREE_ANOTHER, Special.FLEE, Special.RELOAD}
PART_OF_MOVING = (SceneMove.COVER, SceneMove.BOARD, SceneMove.GET_OUT)


def restraint(fight: Fight, actor: Fighter, move: Move) -> str:
    """Why the actor cannot make this move on anyone just now, or ""."""
    kit, name = actor.profile.kit, actor.who.name
    if move.id == Special.BREAK_FREE:
        return f"{name} has tried that this turn." if move.id in actor.turn.used else ""
    if kit.flags and (flag := forbidding(actor, move)):
        states = (*(m.state for m in actor.marks), *(t.rule.state for t in active_toggles(actor)))
        causes = (state.name for state in states if state and kinds.Has(flag) in state.gives)
        return f"{name} cannot do that while {next(causes, 'like this').lower()}."
    if not kit.limits:
        return ""
    if kit.limit(move.item, Restriction.HANDS) and (
        actor.hold or actor.fully_held or fight.held_by(actor)
    ):
        return f"{move.name} needs both hands free."
    return used_up(actor, move.item, move.name, fight.options)


def forbidding(actor: Fighter, move: Move) -> Flag | None:
    """The flag of the actor's that bars this move, if any does."""
    weapon = move.weapon
    bodily = (
        move.binds or move.id in _TAKES_A_BODY or (weapon is not None and weapon.deals in _BODILY)
    )
    leaving = move.id in (Special.FLEE, SceneMove.SWERVE) or (
        weapon is not None and weapon.form is AttackForm.CHARGE
    )
    escaping = weapon is not None and weapon.form is AttackForm.ESCAPE
    forbidden = {
        Flag.CANNOT_ACT: move.id not in (Special.FLEE, Special.DODGE) and not escaping,
        Flag.CANNOT_MOVE: leaving,
        Flag.CANNOT_STRIKE: bodily and move.tags.isdisjoint(_BODILESS),
        Flag.AFRAID: move.is_attack and not escaping,
        Flag.ENRAGED: not move.is_attack,
    }
    return next((flag for flag, holds in forbidden.items() if holds and actor.has(flag)), None)


def karma_price(actor: Fighter, move: Move) -> int:
    fee = ATTEMPT_KARMA if move.learning else 0
    return fee + (move.use.rule.karma if move.use and not actor.is_npc else 0)


def takes_no_action(move: Move, actor: Fighter, targets: list[Fighter]) -> bool:
    """Putting a state on oneself is as free as throwing a switch, unless it is a stunt."""
    if move.id in PART_OF_MOVING or move.id in (Special.DODGE, Special.EXTRA_ATTACKS):
        return True
    if move.use is None or move.stunt or move.spread is not Spread.ONE or targets != [actor]:
        return False
    return all(isinstance(result, kinds.Give) for result in move.use.rule.results)


def once_a_turn(fight: Fight, act: Act, actor: Fighter, move: Move) -> bool:
    if move.use is None or fight.phase is Phase.READY:
        return False
    alone = move.use.rule.aim is Aim.SELF or (set(act.targets) <= {actor.id} and not act.places)
    return bool(move.use.rule.result(kinds.Bring)) or (
        alone and takes_no_action(move, actor, [actor])
    )


def choices_for(fight: Fight, actor: Fighter, move: Move) -> dict[str, str]:
    """What `Act.choice` may be, with labels. A summons and a grab have their own lists."""
    if move.id == Special.BREAK_FREE:
        return {mark.name: mark.name for mark in own_ways_out(actor)}
    if move.id == Special.EXTRA_ATTACKS:
        return {str(count): f"{count} attacks" for count in possible_counts(actor)}
    if move.use is None:
        return {}
    if picks_an_ability(move.use.rule):
        return {stat.value: stat.capitalize() for stat in ABILITIES}
    transfer = move.use.rule.result(kinds.Transfer)
    if transfer is None or transfer.to_user:
        return {}
    friends = (f for f in (actor, *fight.fighters.values()) if fight.allied(actor, f))
    return {f.id: f.who.public().name for f in friends if healable(f) and not f.who.hidden}


def picks_an_ability(use: kinds.Use) -> bool:
    states = (result.state for result in use.results if isinstance(result, kinds.Give | kinds.Fill))
    return any(isinstance(m, kinds.Rerank) and not m.on for state in states for m in state.gives)


def check_powers(
    fight: Fight, act: Act, actor: Fighter, move: Move, targets: list[Fighter], *, by_judge: bool
) -> None:
    if move.id in _NEED_AN_OCCASION:
        _check_occasion(actor, move, targets)
    if not (move.use or move.stunt or actor.profile.kit.flags or actor.profile.kit.limits):
        return
    price = karma_price(actor, move)
    if price and price + STAKE * act.karma > actor.purse.balance:
        raise RuleError(f"{move.name} costs {price} Karma, and there is {actor.purse.balance}.")
    if move.use:
        _check_results(Blow(fight, act, actor, targets[0] if targets else actor, move), targets)
    if act.force:
        return
    pulled = act.worst_color or (act.damage is not None and not by_judge)
    if pulled and actor.profile.kit.limit(move.item, Restriction.FULL_STRENGTH):
        raise RuleError(f"{move.name} cannot be held back.", field="damage")
    if move.id in actor.turn.used and once_a_turn(fight, act, actor, move):
        raise RuleError(f"{move.name} can be used once a turn.", field="move")
    seen = [target for target in targets if not target.who.hidden or move.spread not in WIDE]
    for target in seen:
        if reason := _objection(Blow(fight, act, actor, target, move), by_judge=by_judge):
            raise RuleError(reason, field="target")
    _check_places(fight, act, actor, move)


def _check_occasion(actor: Fighter, move: Move, targets: list[Fighter]) -> None:
    name = actor.who.name
    if move.id == Special.BREAK_FREE and not own_ways_out(actor):
        raise RuleError(f"{name} has nothing to break free of.", field="move")
    if move.id == Special.FREE_ANOTHER and not ways_to_help(targets[0]):
        raise RuleError("There is nothing to free them from.", field="target")
    if move.id == Special.RELOAD and not has_fired(actor):
        raise RuleError(f"{name} has nothing to reload.", field="move")
    if move.id == Special.FLEE and not actor.has(Flag.AFRAID):
        raise RuleError("Only the Judge can let someone leave the fight.", field="move")


def _objection(blow: Blow, *, by_judge: bool) -> str:
    fight, actor, target, move = blow.fight, blow.actor, blow.target, blow.move
    name = (target.who if by_judge else target.who.public()).name
    if move.is_attack and (reason := _unwilling_to_attack(blow, name)):
        return reason
    areas = fight.range_between(actor, target) if blow.act.areas is None else blow.act.areas
    by_touch = actor.profile.kit.limit(move.item, Restriction.TOUCH)
    # An attack roll has its own rule for range.
    reach = range_of(move) if by_touch or (move.use and not move.weapon) else None
    if areas and reach is not None and areas > (reach or actor.profile.kit.reach):
        how = f"reaches {counted(reach, 'area')}" if reach else "needs a touch"
        return f"{move.name} {how}, and {name} is farther. Move closer, or type a range."
    if move.use is None:
        return ""
    if move.use.rule.one_try_a_day and target.tally(tried_with(move.use)):
        return f"{name} has resisted that, and cannot be tried again for a day."
    friendly = move.use.rule.aim in (Aim.FRIEND, Aim.SELF_OR_FRIEND) and move.spread not in WIDE
    if friendly and not (by_judge or fight.welcomes(target, actor)) and target.standing:
        return f"{name} is not willing."
    return ""


def _unwilling_to_attack(blow: Blow, name: str) -> str:
    fight, actor, target = blow.fight, blow.actor, blow.target
    for mark in actor.marks:
        if mark.has(Flag.CHARMED) and mark.source and mark.source.id == target.id:
            return f"{actor.who.name} will not attack {name} while {mark.name.lower()}."
    if actor.has(Flag.ENRAGED) and blow.move.spread not in WIDE:
        nearest = nearest_to(fight, actor)
        if nearest and target not in nearest and not target.who.hidden:
            return f"{actor.who.name} is enraged, and attacks whoever is nearest."
    return ""


def nearest_to(fight: Fight, actor: Fighter) -> list[Fighter]:
    """Friend or foe. Nobody, where the map cannot tell."""
    others = (f for f in fight.fighters.values() if f is not actor and not f.who.hidden)
    ranges = {f: fight.range_between(actor, f) for f in others if f.conscious and not f.withdrawn}
    least = min((areas for areas in ranges.values() if areas is not None), default=None)
    return [] if least is None else [f for f, areas in ranges.items() if areas == least]


def _check_places(fight: Fight, act: Act, actor: Fighter, move: Move) -> None:
    here, reach = fight.spots.get(actor.id), range_of(move)
    if not (fight.grid and here and move.use) or reach is None or act.areas is not None:
        return
    for place in () if move.use.rule.result(kinds.Carry) else act.places:
        if fight.grid.range_between(here, fight.grid.named(place).middle(here.height)) > reach:
            raise RuleError(f"{move.name} does not reach {place}.", field="places")


def _check_results(blow: Blow, targets: list[Fighter]) -> None:
    """What the Judge cannot force, because there would be nothing to do."""
    fight, act, actor, move = blow.fight, blow.act, blow.actor, blow.move
    assert move.use is not None
    use, choices = move.use.rule, choices_for(fight, actor, move)
    if picks_an_ability(use) and act.choice not in choices:
        raise RuleError("Choose the ability.", field="choice")
    if move is SHOCKWAVE and actor.rank(Stat.UPPER) - rank_of(act.behind) < SHOCKWAVE_MARGIN:
        raise RuleError("A shockwave takes Strength two ranks over the ground.", field="behind")
    if rule := use.result(kinds.Bring):
        _check_bringing(blow, rule)
    if use.result(kinds.Carry):
        _check_carrying(blow, len(set(targets) - {actor}))
    if rule := use.result(kinds.Transfer):
        _check_transfer(blow, rule, choices)
    if len(targets) == len(use.results) == 1 and (rule := use.result(kinds.Mend)):
        _check_mending(blow, rule)


def _check_bringing(blow: Blow, rule: kinds.Bring) -> None:
    fight, actor = blow.fight, blow.actor
    if actor.has(Flag.CONJURED):
        raise RuleError("Someone conjured cannot bring in anyone else.", field="move")
    if not rule.copy and blow.act.choice not in fight.bench:
        raise RuleError("Choose whom to bring in.", field="choice")
    if len(conjured_by(fight, actor, blow.move.item)) >= rule.most:
        raise RuleError(f"{blow.move.name} keeps {rule.most} at once at most.", field="move")
    if sum(not each.who.hidden or actor.who.hidden for each in conjured_by(fight)) >= MAX_CONJURED:
        raise RuleError(f"A fight holds {MAX_CONJURED} copies and summons at most.", field="move")


def _check_mending(blow: Blow, rule: kinds.Mend) -> None:
    patient, vitals = blow.target, blow.target.vitals
    name = patient.who.public().name
    if vitals.death_due:
        raise RuleError(
            f"{name} is past healing, unless the Judge rules otherwise.", field="target"
        )
    if rule.endurance and not vitals.endurance_lost:
        raise RuleError(f"{name} has lost no Endurance.", field="target")
    if rule.endurance or vitals.state is State.DYING or curable(patient):
        return
    if not healable(patient):
        raise RuleError(f"{name} has nothing to heal.", field="target")
    if not healing_due(blow, rule):
        raise RuleError(f"{blow.move.name} can do no more for {name} today.", field="target")


def _check_carrying(blow: Blow, passengers: int) -> None:
    actor, seats = blow.actor, seats_for(blow.actor)
    if actor.id in blow.fight.spots and not blow.act.places:
        raise RuleError("Choose where to go.", field="places")
    if seats is not None and passengers > seats and not blow.act.force:
        raise RuleError(f"{actor.who.name} can lift {counted(seats, 'passenger')}.", field="target")


def _check_transfer(blow: Blow, rule: kinds.Transfer, choices: dict[str, str]) -> None:
    patient, bearer = transfer_ends(blow, rule)
    if blow.act.choice and not rule.to_user and blow.act.choice not in choices:
        raise RuleError("Choose a wounded friend.", field="choice")
    if patient is bearer or not healable(patient):
        raise RuleError("There are no wounds to move.", field="target")
