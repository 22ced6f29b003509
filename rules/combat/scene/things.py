"""Things to break, to throw or swing, to hide behind and to hold up as a shield."""

from msgspec.structs import replace

from rules.attack_forms import PHYSICAL_DAMAGE, AttackForm
from rules.combat.actions import Act
from rules.combat.blow import Blow
from rules.combat.casting import put_on
from rules.combat.moves import Move, SceneMove
from rules.combat.play import Play
from rules.combat.props import Thing, Wielded
from rules.combat.scene.doing import Doing, break_thing, stand_in_for, within
from rules.combat.scene.events import Attempted, Effort, Gesture, Gestured
from rules.combat.state import Fight, Fighter
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import Feat
from rules.harm.marks import Mark
from rules.harm.states import end_state
from rules.mechanics import Exposure, Flag, Layer, Protection, State, Tag
from rules.rank_tables import THROWING_RANGE, weight_intensity
from rules.ranks import rank_of
from rules.stats import Stat

_COVER = State("Behind cover", (Exposure(-2, when=(Tag.RANGED,)),))
_SHIELD = State(
    "Holding up a shield", (Protection(Layer.ARMOR, against=PHYSICAL_DAMAGE),), columns=-2
)


def can_lift(thing: Thing, strength: int, edition: Edition) -> bool:
    return thing.pounds is not None and weight_intensity(thing.pounds, edition) <= rank_of(strength)


def holder_of(fight: Fight, thing: Thing) -> Fighter | None:
    marks = ((fighter, fighter.mark_named(_SHIELD.name)) for fighter in fight.fighters.values())
    return next((fighter for fighter, mark in marks if mark and mark.prop == thing.id), None)


def _within_grasp(fight: Fight, actor: Fighter, thing: Thing) -> bool:
    vehicle = thing.vehicle
    moving_or_under_them = vehicle and (vehicle.pace or actor.id in vehicle.aboard)
    return not moving_or_under_them and holder_of(fight, thing) in (None, actor)


def wielded_by(
    fight: Fight, actor: Fighter, thing: Thing, *, force: bool = False
) -> Wielded | None:
    """By muscle, or by a power that is Strength at a distance: whichever hits harder."""
    muscle = actor.number(Stat.UPPER)
    grips = [(muscle, 0, False)] * (not actor.has(Flag.CANNOT_STRIKE) and not actor.fully_held) + [
        (weapon.damage, weapon.range, True)
        for weapon in actor.profile.weapons
        if weapon.as_strength and weapon.form is AttackForm.GRAPPLE
    ]
    able = [
        grip
        for grip in grips
        if force
        or (can_lift(thing, grip[0], fight.edition) and within(fight, actor, thing.id, grip[1]))
    ]
    if not able or not (force or _within_grasp(fight, actor, thing)):
        return None
    strength, reach, by_power = max(able, key=lambda grip: grip[0])
    reach = reach if by_power else THROWING_RANGE[rank_of(strength)]
    damage = min(strength, thing.strength.standard)
    return Wielded(thing.id, thing.name, damage, reach, thing.big, by_power)


def to_wield(fight: Fight, act: Act, actor: Fighter) -> Wielded:
    thing = fight.prop(act.choice, Thing, field="with")
    if wielded := wielded_by(fight, actor, thing, force=act.force):
        return wielded
    if actor.has(Flag.CANNOT_STRIKE) or actor.fully_held:
        raise RuleError(f"{actor.who.name} cannot take hold of anything just now.", field="with")
    if thing.pounds is None:
        raise RuleError(f"{thing.name} is fixed in place.", field="with")
    if not _within_grasp(fight, actor, thing):
        raise RuleError(f"{thing.name} is moving, or someone has it.", field="with")
    if can_lift(thing, actor.number(Stat.UPPER), actor.edition):
        raise RuleError(f"{thing.name} is out of reach. Move closer first.", field="with")
    needed = weight_intensity(thing.pounds, fight.edition).label
    raise RuleError(f"Lifting {thing.name} takes {needed} Strength.", field="with")


def let_fly(play: Play, act: Act, actor: Fighter, targets: list[Fighter]) -> None:
    """A thrown thing lands where it was aimed."""
    fight = play.fight
    assert act.wielded is not None
    for mark in actor.marks:
        if mark.prop == act.wielded.id and act.move == SceneMove.HURL:
            end_state(play, actor, mark)
    aims = (fight.spots.get(key) for key in (act.prop, *(target.id for target in targets)))
    landing = fight.grid.named(act.places[0]).middle() if fight.grid and act.places else None
    landing = landing or next(filter(None, aims), None)
    if landing and act.move == SceneMove.HURL:
        fight.move_to(act.wielded.id, replace(landing, height=0))


def strike_something_hard(play: Play, wielder: Fighter, act: Act, hardness: int) -> None:
    """What was thrown or swung breaks on anything harder than itself."""
    thing = play.fight.props.get(act.wielded.id) if act.wielded else None
    if (
        isinstance(thing, Thing)
        and act.move != SceneMove.RAM
        and rank_of(hardness) > thing.strength
    ):
        break_thing(play, thing, wielder)


def blow_on(doing: Doing, move: Move) -> Blow:
    target = stand_in_for(doing.prop(Thing), doing.fight.edition)
    return Blow(doing.fight, doing.act, doing.actor, target, move, doing.changed)


def check_breaking(doing: Doing, move: Move) -> None:
    thing = doing.prop(Thing)
    if not move.hurts or move.weapon is None:
        raise RuleError(f"{move.name} does nothing to {thing.name}.", field="target")
    if doing.act.wielded and doing.act.wielded.id == thing.id:
        raise RuleError("Choose something else as the target.", field="target")
    if (blow := blow_on(doing, move)).areas is not None:
        blow.range_shift(blow.areas)


def breaking_feat(doing: Doing, move: Move) -> Feat:
    """The attack's damage, as a rank, against the material."""
    return doing.feat(None, doing.prop(Thing).strength, rank_of(blow_on(doing, move).damage))


def try_to_break(play: Play, doing: Doing, move: Move) -> None:
    thing, actor = doing.prop(Thing), doing.actor
    roll, success = doing.roll(play, breaking_feat(doing, move))
    play.events.append(
        Attempted(
            who=actor.who,
            prop=thing.who,
            effort=Effort.BREAK,
            success=success,
            means=move.name,
            roll=roll,
        )
    )
    if success:
        break_thing(play, thing, actor)
    strike_something_hard(play, actor, doing.act, thing.strength.standard)


def check_cover(doing: Doing) -> None:
    thing = doing.prop(Thing)
    if any(mark.prop == thing.id for mark in doing.actor.marks):
        raise RuleError(f"{doing.actor.who.name} is already behind {thing.name}.", field="target")
    doing.require_within(thing.id, thing.name)


def take_cover(play: Play, doing: Doing) -> None:
    _shelter(play, doing, Mark(_COVER.name, state=_COVER), Gesture.TAKES_COVER)


def _shelter(play: Play, doing: Doing, mark: Mark, gesture: Gesture) -> None:
    """The gesture names the thing, and so is told in place of the state."""
    thing, told = doing.prop(Thing), len(play.events)
    put_on(play, doing.actor, replace(mark, prop=thing.id))
    play.events[told:] = [Gestured(doing.actor.who, gesture, (thing.who,))]


def can_hold_up(fight: Fight, actor: Fighter, thing: Thing) -> bool:
    free = _within_grasp(fight, actor, thing) and holder_of(fight, thing) is None
    return free and can_lift(thing, actor.number(Stat.UPPER), actor.edition)


def check_lifting(doing: Doing) -> None:
    thing, actor = doing.prop(Thing), doing.actor
    if actor.who.hidden:
        raise RuleError("Everyone would see it lifted. Reveal the hidden one first.")
    if not can_hold_up(doing.fight, actor, thing):
        raise RuleError(f"{actor.who.name} cannot pick up {thing.name}.", field="target")
    doing.require_within(thing.id, thing.name)


def hold_up(play: Play, doing: Doing) -> None:
    armor = doing.prop(Thing).strength.standard
    _shelter(play, doing, Mark(_SHIELD.name, -2, None, _SHIELD, armor), Gesture.HOLDS_UP)


def keep_hold(play: Play, fighter: Fighter, mark: Mark, thing: Thing) -> None:
    """A shield goes where its holder does, while they can bear it. Cover stays where it is."""
    fight, spot = play.fight, play.fight.spots.get(fighter.id)
    held = mark.name == _SHIELD.name
    able = fighter.standing and not (fighter.who.hidden or fighter.has(Flag.CANNOT_STRIKE))
    if held and able and can_lift(thing, fighter.number(Stat.UPPER), fighter.edition):
        if mark.number != thing.strength.standard:
            others = (other for other in fighter.marks if other is not mark)
            fighter.marks = (*others, replace(mark, number=thing.strength.standard))
        if spot:
            fight.move_to(thing.id, spot)
    elif held or not within(fight, fighter, thing.id):
        end_state(play, fighter, mark)
