"""Changes made by hand in a fight, and Karma spent to stay alive."""

from msgspec.structs import replace

from rules.attack_forms import AttackForm
from rules.combat.actions import Cling, Treat
from rules.combat.blow import field_is_up
from rules.combat.events import Deed, Did
from rules.combat.holds import release
from rules.combat.perils import rescue
from rules.combat.play import Play
from rules.combat.state import Fighter, Hold
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.events import Check, Pool, StateChanged, Turnabout
from rules.harm.recovery import stabilize
from rules.harm.treatments import Damage, Impose, Lift, treat
from rules.harm.vitals import State
from rules.harm.wounds import check_for_life
from rules.protection import breaks_field, protection_against
from rules.weapons import improvised

HOLD_ON_COST = 50
NEW_CHECK_COST = 200
HOLDS = (Kind.HELD, Kind.PARTIAL_HOLD)
WITHDRAWALS = (Kind.SURRENDERED, Kind.FLED, Kind.RESTRAINED)


def tend(play: Play, action: Treat) -> None:
    if not action.fighters:
        raise RuleError("Choose who it happens to.", field="targets")
    for index, fighter_id in enumerate(dict.fromkeys(action.fighters)):
        play.suffix = f".{index + 1}" if index else ""
        fighter = play.fight.fighter(fighter_id, field="targets")
        match action.treatment:
            case Impose(kind) if kind in WITHDRAWALS:
                fighter.withdrawn = kind
                play.events.append(Did((fighter.who,), Deed(kind)))
            case Impose(kind, holder) if kind in HOLDS:
                _put_in_hold(play, fighter, holder, full=kind is Kind.HELD)
            case Impose(Kind.FIELD_DOWN):
                drop_field(play, fighter)
            case Damage(pool=Pool.HEALTH) as damage if action.strikes_as:
                _strike(play, fighter, damage, action.strikes_as)
            case Lift(kind) if _lift_in_fight(play, fighter, kind):
                pass
            case treatment:
                treat(play, fighter, treatment)


def _strike(play: Play, fighter: Fighter, damage: Damage, form: AttackForm) -> None:
    covers, field_up = fighter.profile.covers, field_is_up(fighter)
    stopped = protection_against(covers, improvised(form, damage.amount), field_up=field_up)
    treat(play, fighter, replace(damage, amount=max(damage.amount - stopped, 0)))
    if field_up and breaks_field(covers, damage.amount):
        drop_field(play, fighter)


def drop_field(play: Play, fighter: Fighter) -> None:
    fighter.turn.field_down = True
    play.events.append(Did((fighter.who,), Deed.FIELD_DROPPED))


def _put_in_hold(play: Play, victim: Fighter, holder_id: str, *, full: bool) -> None:
    holder = play.fight.fighters.get(holder_id)
    if holder is None or holder is victim or not holder.standing:
        raise RuleError("Choose someone on their feet to have the hold.", field="name")
    if holder.who.hidden or victim.who.hidden:
        raise RuleError("Everyone would see a hold. Reveal the hidden one first.", field="name")
    victim.hold = Hold(holder.id, full)
    play.events.append(Did((holder.who,), Deed.HOLDS, victim.who))


def _lift_in_fight(play: Play, fighter: Fighter, kind: Kind) -> bool:
    if kind is fighter.withdrawn:
        fighter.withdrawn = None
        play.events.append(Did((fighter.who,), Deed.RETURNED))
    elif kind in HOLDS and fighter.hold:
        release(play, fighter)
    elif kind is Kind.FIELD_DOWN and fighter.turn.field_down:
        fighter.turn.field_down = False
        play.events.append(Did((fighter.who,), Deed.FIELD_RAISED))
    else:
        return rescue(play, fighter, kind)
    return True


def give_aid(play: Play, helper: Fighter, patient: Fighter) -> None:
    play.events.append(Did((helper.who,), Deed.AIDED, patient.who))
    stabilize(play, patient)
    for _ in range(min(helper.profile.first_aid.ranks, patient.vitals.endurance_lost)):
        treat(play, patient, Lift(Kind.IMPAIRED))


def cling(play: Play, action: Cling) -> None:
    fighter = play.fight.fighter(action.fighter)
    vitals, cost = fighter.vitals, NEW_CHECK_COST if action.new_check else HOLD_ON_COST
    if vitals.state is not State.DYING or vitals.death_due:
        raise RuleError(f"Karma can do nothing more for {fighter.who.name}.")
    if vitals.holding_on and not action.new_check:
        raise RuleError(f"{fighter.who.name} is already holding on this turn.")
    if fighter.purse.balance < cost:
        raise RuleError(f"That takes {cost} Karma, and there is {fighter.purse.balance}.")
    fighter.purse.balance -= cost
    if action.new_check:
        check_for_life(play, fighter, Check.SECOND_CHANCE)
    else:
        vitals.holding_on = True
        play.events.append(StateChanged(fighter.who, Turnabout.HELD_ON))
