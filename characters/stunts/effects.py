"""A stunt's effect is a mechanic of its power, marked as a stunt and going by the stunt's name."""

from msgspec.structs import replace

from rules.build import Item, Power
from rules.catalogs import POWERS
from rules.catalogs.entries import PowerEntry
from rules.mechanics import (
    Aim,
    Give,
    Mechanic,
    Movement,
    Protection,
    State,
    Strike,
    Toggle,
    Use,
    stunts_in,
)

MOST_COLUMNS_DOWN = 5


def _stunt_name(mechanic: Mechanic) -> str:
    return mechanic.name if isinstance(mechanic, Strike | Use) and mechanic.stunt else ""


def effect_of(power: Power, stunt: str) -> Mechanic | None:
    return next((m for m in power.mechanics if _stunt_name(m).casefold() == stunt.casefold()), None)


def as_learned(item: Item) -> Item:
    """Without the stunts that the build does not list as mastered. The stunts' page has those."""
    known = {"", *map(str.casefold, item.stunts if isinstance(item, Power) else ())}
    kept = (mechanic for mechanic in item.mechanics if _stunt_name(mechanic).casefold() in known)
    return replace(item, mechanics=tuple(kept))


def usual_stunts(power: Power) -> list[str]:
    """Those with an effect on the sheet, then the catalog's other ideas."""
    entry = POWERS.find(power.origin_name)
    return list(dict.fromkeys((*stunts_in(power.mechanics), *(entry.stunts if entry else ()))))


def imitation(entry: PowerEntry, name: str, columns: int) -> Mechanic | None:
    """What a catalog power mainly does, as a stunt at a shifted rank. None if it cannot be one."""
    for mechanic in entry.mechanics:
        match mechanic:
            case Strike(stunt=False, damage=None) | Use(stunt=False, number=None):
                shift = mechanic.columns + columns
                return replace(mechanic, name=name, stunt=True, columns=shift)
            case Toggle(state):
                gives = state.gives
            case Movement() | Protection(amount=None):
                gives = (mechanic,)
            case _:
                continue
        kept_up = Give(State(name, gives, kept_up=True))
        return Use((kept_up,), name=name, stunt=True, columns=columns, aim=Aim.SELF)
    return None


def imitable_powers() -> list[PowerEntry]:
    return [entry for entry in POWERS if not entry.rankless and imitation(entry, entry.name, 0)]


def with_effect(power: Power, effect: Mechanic) -> Power:
    """It takes the place of any of the same name."""
    earlier = effect_of(power, _stunt_name(effect))
    return replace(power, mechanics=(*(m for m in power.mechanics if m is not earlier), effect))
