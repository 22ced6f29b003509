"""Changes made by hand in a fight, and Karma spent to stay alive."""

from msgspec.structs import replace

from rules.attack_forms import AttackForm
from rules.combat.actions import ClearArea, Cling, Dismiss, Treat
from rules.combat.blow import known_to
from rules.combat.events import Deed, Did
from rules.combat.holds import release
from rules.combat.perils import rescue
from rules.combat.play import Play
from rules.combat.state import Fighter, Hold, Phase
from rules.combat.upkeep import dismiss
from rules.combat.wards import drop_field as drop_field
from rules.combat.wards import withstand
from rules.combat.zones import clear_area
from rules.errors import RuleError
from rules.harm.conditions import Kind, state_meant
from rules.harm.events import Check, Pool, StateChanged, Turnabout
from rules.harm.marks import Mark
from rules.harm.recovery import stabilize
from rules.harm.states import bear, end_state
from rules.harm.toggles import Flip, find_toggle, is_on
from rules.harm.treatments import Damage, Impose, Lift, treat
from rules.harm.vitals import State
from rules.harm.wounds import check_for_life
from rules.mechanics import Flag, Has, Moment
from rules.mechanics import State as Bundle
from rules.weapons import improvised

HOLD_ON_COST = 50
NEW_CHECK_COST = 200
HOLDS = (Kind.HELD, Kind.PARTIAL_HOLD)
WITHDRAWALS = (Kind.SURRENDERED, Kind.FLED, Kind.RESTRAINED, Kind.RESCUED, Kind.CARRIED_OFF)
_CONTROLLED = Bundle("Controlled", (Has(Flag.CONTROLLED),), kept_up=True)


def tend(play: Play, action: Treat) -> None:
    if not action.fighters:
        raise RuleError("Choose who it happens to.", field="targets")
    for index, fighter_id in enumerate(dict.fromkeys(action.fighters)):
        play.suffix = f".{index + 1}" if index else ""
        _tend_one(play, play.fight.fighter(fighter_id, field="targets"), action)


def _tend_one(play: Play, fighter: Fighter, action: Treat) -> None:
    match action.treatment:
        case Impose(kind) if kind in WITHDRAWALS:
            fighter.withdrawn = kind
            play.events.append(Did((fighter.who,), Deed(kind)))
        case Impose(kind, holder) if kind in HOLDS:
            _put_in_hold(play, fighter, holder, full=kind is Kind.HELD)
        case Impose(Kind.CONTROLLED, master):
            _put_under_control(play, fighter, master)
        case Flip() as wish:
            _flip(play, fighter, wish)
        case Impose(Kind.FIELD_DOWN):
            drop_field(play, fighter)
        case Damage(pool=Pool.HEALTH) as damage if action.strikes_as:
            _strike(play, fighter, damage, action.strikes_as)
        case Lift(kind, name) if _lift_in_fight(play, fighter, kind, name):
            pass
        case treatment:
            treat(play, fighter, treatment)


def state_lifted(fighter: Fighter, kind: Kind, name: str) -> Mark | None:
    """A hold with no name is the wrestler's, where there is one."""
    return None if kind in HOLDS and fighter.hold and not name else state_meant(fighter, kind, name)


def use_up_switch(fighter: Fighter, key: str, name: str) -> None:
    """A player may throw each switch once a turn, while their hero has the wits to."""
    if key in fighter.turn.used:
        raise RuleError(f"{name} can be switched once a turn.", field="power")
    if fighter.vitals.stunned_until is not None or not fighter.conscious:
        raise RuleError(f"{fighter.who.name} is in no state to do that.")
    fighter.turn.used += (key,)


def _flip(play: Play, fighter: Fighter, wish: Flip) -> None:
    toggle = find_toggle(fighter, wish.power)
    if toggle and not play.by_judge and play.fight.phase not in (Phase.READY, Phase.OVER):
        use_up_switch(fighter, toggle.id, toggle.source)
    unseen = fighter.has(Flag.UNSEEN)
    treat(play, fighter, wish)
    if toggle and wish.on and is_on(fighter, toggle):
        play.set_off(fighter, Moment.IS_USED, item=toggle.item)
    if unseen and not fighter.has(Flag.UNSEEN):
        for foe in play.fight.fighters.values():
            fighter.count(known_to(foe), -fighter.tally(known_to(foe)))


def _put_under_control(play: Play, victim: Fighter, master_id: str) -> None:
    master = play.fight.fighters.get(master_id)
    if master is None or master is victim or not master.standing:
        raise RuleError("Choose someone on their feet to have control.", field="name")
    bear(play, victim, Mark("Controlled", state=_CONTROLLED, source=master.who, hostile=True))


def _strike(play: Play, fighter: Fighter, damage: Damage, form: AttackForm) -> None:
    through = withstand(play, fighter, improvised(form, damage.amount))
    treat(play, fighter, replace(damage, amount=through))


def _put_in_hold(play: Play, victim: Fighter, holder_id: str, *, full: bool) -> None:
    holder = play.fight.fighters.get(holder_id)
    if holder is None or holder is victim or not holder.standing:
        raise RuleError("Choose someone on their feet to have the hold.", field="name")
    if holder.who.hidden or victim.who.hidden:
        raise RuleError("Everyone would see a hold. Reveal the hidden one first.", field="name")
    victim.hold = Hold(holder.id, full)
    play.events.append(Did((holder.who,), Deed.HOLDS, victim.who))


def _lift_in_fight(play: Play, fighter: Fighter, kind: Kind, name: str) -> bool:
    mark = state_lifted(fighter, kind, name)
    if mark and mark.area:
        clear_area(play, ClearArea(mark.area, mark.name))
    elif mark and mark.has(Flag.CONJURED):
        dismiss(play, Dismiss((fighter.id,)))
    elif mark:
        end_state(play, fighter, mark)
    elif kind is fighter.withdrawn:
        fighter.withdrawn = None
        play.events.append(Did((fighter.who,), Deed.RETURNED))
    elif kind in HOLDS and fighter.hold:
        release(play, fighter)
    elif kind is Kind.DODGING and fighter.dodging:
        fighter.turn.dodging, fighter.turn.dodge = False, None
        play.events.append(StateChanged(fighter.who, Turnabout.UNMARKED, name="Dodging"))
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
