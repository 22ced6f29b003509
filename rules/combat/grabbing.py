"""Gear and powers changing hands for a time: by a grab, or by a power that borrows."""

from msgspec.structs import replace

from rules.build import Item, Power, number_of
from rules.combat.blow import Blow
from rules.combat.play import Play
from rules.combat.state import Fighter
from rules.harm.marks import Mark
from rules.harm.states import bear, end_state
from rules.mechanics import Bring, Lasts, Mechanic, Restriction, State, Use


def grabbable(fighter: Fighter) -> list[Item]:
    """Gear, powers held in an item, and whatever this one has grabbed from someone else."""
    kit, build = fighter.profile.kit, fighter.profile.build
    in_items = (power for power in build.powers if kit.limit(power.id, Restriction.ITEM))
    taken = (
        Power(id=mark.id, name=mark.name, number=mark.number, mechanics=mark.state.gives)
        for mark in fighter.marks
        if mark.state and mark.taken_from
    )
    return [item for item in (*build.gear, *in_items, *taken) if item.id in kit.working]


def borrowable(fighter: Fighter) -> list[Power]:
    """Strongest first."""
    kit = fighter.profile.kit
    powers = (p for p in fighter.profile.build.powers if p.mechanics and p.id in kit.working)
    return sorted(powers, key=lambda power: -power.number)


def thing_grabbed(blow: Blow) -> Item | None:
    """By id or name. With neither, the weapon that the target used last, or else their best."""
    things, named = grabbable(blow.target), (blow.act.choice or blow.act.note).casefold()
    if named:
        return next((item for item in things if named in (item.id, item.name.casefold())), None)
    by_id, last = {item.id: item for item in things}, blow.target.last
    used = [last.move.partition(".")[0]] if last else []
    wielded = (*used, *(weapon.item for weapon in blow.target.profile.weapons))
    return next((by_id[key] for key in wielded if key in by_id), None)


def take_away(play: Play, blow: Blow, item: Item, *, ruined: bool) -> None:
    """Until the fight ends. Grabbing one's own back gives it back."""
    grabber, victim = blow.actor, blow.target
    held = next((mark for mark in victim.marks if mark.id == item.id), None)
    owner, key = held.taken_from if held and held.taken_from else (victim.id, item.id)
    if held:
        end_state(play, victim, held)
    else:
        bear(play, victim, _without(grabber, item, State(f"Without {item.name}"[:120]), None))
    if ruined:
        return
    if owner == grabber.id:
        for mark in grabber.marks:
            if key in mark.silences:
                end_state(play, grabber, mark)
    elif item.mechanics:
        state = State(item.name if held else f"Grabbed {item.name}"[:120], _whole(item))
        number = number_of(item, None)
        bear(play, grabber, Mark(state.name, state=state, number=number, taken_from=(owner, key)))


def borrow(play: Play, blow: Blow, most: int, *, takes: bool) -> bool:
    """Whether the target had a power to borrow."""
    powers, wanted = borrowable(blow.target), blow.act.choice.casefold()
    chosen = (power for power in powers if wanted in (power.id, power.name.casefold()))
    power = next(chosen, powers[0] if powers else None)
    if power is None:
        return False
    until = play.after(play.d10("duration"))
    # Copies of copies would have no end.
    gives = tuple(m for m in power.mechanics if not (isinstance(m, Use) and m.result(Bring)))
    state = State(f"Borrowed {power.name}"[:120], gives, lasts=Lasts.TURNS)
    number = min(power.number, most)
    bear(play, blow.actor, Mark(state.name, 0, until, state, number, borrowed=True))
    if takes:
        lost = replace(state, name=f"Without {power.name}"[:120], gives=())
        bear(play, blow.target, _without(blow.actor, power, lost, until))
    return True


def _whole(item: Item) -> tuple[Mechanic, ...]:
    limitations = item.limitations if isinstance(item, Power) else ()
    return (*item.mechanics, *(found for limit in limitations for found in limit.mechanics))


def _without(taker: Fighter, item: Item, state: State, until: int | None) -> Mark:
    return Mark(state.name, 0, until, state, source=taker.who, hostile=True, silences=(item.id,))
