"""Falls, held breath and teleporting into a solid, as they run in a fight."""

from enum import StrEnum

from msgspec.structs import replace

from rules.combat.actions import Imperil, Peril
from rules.combat.moves import armor_of
from rules.combat.play import Play
from rules.combat.state import Fall, Fighter
from rules.errors import RuleError
from rules.events import Event, Seen, Who
from rules.feats import Feat, Need
from rules.harm.conditions import Kind
from rules.harm.events import HealthChanged, Pool
from rules.harm.vitals import State
from rules.harm.wounds import collapse_if_spent, harm, start_dying, wound
from rules.hazards import breath_need, falling_speed, impact_of, turns_to_fall
from rules.mechanics import Flag, Mode
from rules.stats import Stat

PERILS = (Kind.FALLING, Kind.BREATHLESS)
_ALOFT = (Mode.FLY, Mode.GLIDE, Mode.LEVITATE)


class Twist(StrEnum):
    FALLS = "falls"
    KEEPS_FALLING = "keeps_falling"
    LANDS = "lands"
    CAUGHT = "caught"
    TAKES_WING = "takes_wing"
    HOLDS_BREATH = "holds_breath"
    HOLDS_OUT = "holds_out"
    DROWNS = "drowns"
    BREATHES = "breathes"
    INSIDE_A_SOLID = "inside_a_solid"
    GETS_CLEAR = "gets_clear"
    TRAPPED = "trapped"


class Imperiled(Event, frozen=True, tag="combat.imperiled"):
    who: Who
    twist: Twist
    stories: int = 0
    """Still to fall, or on landing, fallen in a turn."""
    roll: Seen | None = None

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return Imperiled(self.who.public(), self.twist, self.stories, self.who.roll(self.roll))


def imperil(play: Play, action: Imperil) -> None:
    fighter = play.fight.fighter(action.fighter, field="combatant")
    name, turn = fighter.who.name, fighter.turn
    if fighter.vitals.state is State.DEAD:
        raise RuleError(f"{name} is dead.", field="combatant")
    if action.peril is Peril.MISHAP:
        _arrive_inside(play, fighter, action)
    elif action.peril is Peril.BREATH:
        if turn.breathless is not None or fighter.vitals.state is State.DYING:
            state = "dying" if turn.breathless is None else "without air"
            raise RuleError(f"{name} is already {state}.", field="combatant")
        if fighter.has(Flag.NEVER_DROWNS):
            raise RuleError(f"{name} has no need to hold their breath.", field="combatant")
        turn.breathless = action.count
        play.events.append(Imperiled(fighter.who, Twist.HOLDS_BREATH))
    elif turn.fall:
        raise RuleError(f"{name} is already falling.", field="combatant")
    else:
        turn.fall = Fall(action.count, action.material)
        play.events.append(Imperiled(fighter.who, Twist.FALLS, action.count))
        if action.at_once and not _takes_wing(play, fighter):
            _land(play, fighter, turn.fall, falling_speed(turns_to_fall(action.count)))


def run_perils(play: Play, fighter: Fighter) -> None:
    """The end of a turn."""
    turn = fighter.turn
    if turn.fall is None and turn.breathless is None:
        return
    suffix, play.suffix = play.suffix, f".{fighter.id}"
    if turn.fall and not _takes_wing(play, fighter):
        _drop(play, fighter, turn.fall)
    if turn.breathless is not None:
        _go_without_air(play, fighter, turn.breathless + 1)
    play.suffix = suffix


def rescue(play: Play, fighter: Fighter, kind: Kind) -> bool:
    """Whether there was such a peril to end."""
    if kind is Kind.FALLING and fighter.turn.fall:
        fighter.turn.fall = None
        play.events.append(Imperiled(fighter.who, Twist.CAUGHT))
    elif kind is Kind.BREATHLESS and fighter.turn.breathless is not None:
        fighter.turn.breathless = None
        play.events.append(Imperiled(fighter.who, Twist.BREATHES))
    else:
        return False
    return True


def _takes_wing(play: Play, fighter: Fighter) -> bool:
    flies = any(movement.rule.mode in _ALOFT for movement in fighter.profile.kit.movements)
    if not (flies and fighter.able and not fighter.fully_held):
        return False
    fighter.turn.fall = None
    play.events.append(Imperiled(fighter.who, Twist.TAKES_WING))
    return True


def _drop(play: Play, fighter: Fighter, fall: Fall) -> None:
    speed = falling_speed(fall.turns + 1)
    if speed >= fall.stories:
        _land(play, fighter, fall, speed)
        return
    fighter.turn.fall = Fall(fall.stories - speed, fall.surface, fall.turns + 1)
    play.events.append(Imperiled(fighter.who, Twist.KEEPS_FALLING, fall.stories - speed))


def _land(play: Play, fighter: Fighter, fall: Fall, speed: int) -> None:
    fighter.turn.fall = None
    play.events.append(Imperiled(fighter.who, Twist.LANDS, speed))
    damage = impact_of(
        speed=speed,
        edition=play.edition,
        endurance=fighter.endurance_number,
        armor=armor_of(fighter.profile),
        surface=fall.surface,
    ).damage
    if damage and fighter.vitals.state is not State.DEAD:
        play.events.append(HealthChanged(fighter.who, False, damage))
        harm(play, fighter, damage, Pool.HEALTH, lethal=True)


def _endure(play: Play, fighter: Fighter, feat: Feat, passed: Twist, failed: Twist) -> bool:
    """Whoever fails is dying."""
    roll = play.roll_for_life(fighter, "check", feat) if feat.need.color else None
    success = roll.success if roll else feat.need is Need.AUTOMATIC
    play.events.append(Imperiled(fighter.who, passed if success else failed, roll=roll))
    if not success:
        start_dying(fighter)
    return success


def _go_without_air(play: Play, fighter: Fighter, turns: int) -> None:
    if fighter.vitals.state in (State.DYING, State.DEAD) or fighter.has(Flag.NEVER_DROWNS):
        fighter.turn.breathless = None
        return
    fighter.turn.breathless = turns
    need = breath_need(turns, fighter.number(Stat.STAMINA))
    if need is not Need.AUTOMATIC:
        feat = replace(fighter.feat(Stat.STAMINA), need=need)
        if not _endure(play, fighter, feat, Twist.HOLDS_OUT, Twist.DROWNS):
            fighter.turn.breathless = None


def _arrive_inside(play: Play, fighter: Fighter, action: Imperil) -> None:
    damage = action.material.standard
    play.events.append(Imperiled(fighter.who, Twist.INSIDE_A_SOLID))
    play.events.append(HealthChanged(fighter.who, False, damage))
    wound(play, fighter, damage, Pool.HEALTH)
    if fighter.vitals.state is not State.DYING:
        feat = fighter.feat(Stat.RESISTANCE, intensity=action.material)
        _endure(play, fighter, feat, Twist.GETS_CLEAR, Twist.TRAPPED)
    collapse_if_spent(play, fighter, lethal=True)
