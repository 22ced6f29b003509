"""Fits an imported entry's protection to what its sheet says that it stops."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from characters.importing.figures import ENERGY, Stop, armor
from characters.importing.reading import Fields, Listed, Reading, as_stored, quoted
from rules.attack_forms import PHYSICAL_DAMAGE, DamageClass
from rules.mechanics import Layer, Mechanic, Protection, Toggle, Ward, Warding
from rules.protection import Cover

_USUAL = PHYSICAL_DAMAGE + ENERGY
_SLASHED = ("physical damage", "energy", "sorcery", "karmic damage", "deionic damage")


def plain(mechanics: list[Fields]) -> list[Fields]:
    """Only a power's own attacks and protection, with no switch, stunt or further use."""
    switched = (m["state"].get("gives", []) if m["kind"] == "toggle" else [m] for m in mechanics)
    flat = (mechanic for group in switched for mechanic in group)
    return [m for m in flat if m["kind"] not in ("use", "tier") and not m.get("stunt")]


def own_parts(mechanics: Iterable[Mechanic]) -> Iterator[Mechanic]:
    """With what each switch gives in place of the switch."""
    for mechanic in mechanics:
        yield from mechanic.state.gives if isinstance(mechanic, Toggle) else (mechanic,)


def is_cover(mechanic: Mechanic) -> bool:
    return isinstance(mechanic, Protection) and mechanic.layer is not Layer.RESISTANCE


def has_cover(mechanics: Iterable[Mechanic]) -> bool:
    """Armor or a force field."""
    return any(map(is_cover, own_parts(mechanics)))


def guards(mechanics: Iterable[Mechanic]) -> bool:
    return any(isinstance(part, Protection | Ward) for part in own_parts(mechanics))


def with_stops(
    mechanics: Iterable[Mechanic], stops: tuple[Stop, ...], number: int | None
) -> tuple[Mechanic, ...]:
    """Everything else stays, and a force field keeps its switch."""
    fitted: list[Mechanic] = []
    done = False
    for mechanic in mechanics:
        if isinstance(mechanic, Toggle):
            gives = with_stops(mechanic.state.gives, stops, number)
            fitted.append(replace(mechanic, state=replace(mechanic.state, gives=gives)))
        elif isinstance(mechanic, Protection) and is_cover(mechanic) and stops:
            fitted += () if done else _covers(mechanic, stops, number)
            done = True
        elif isinstance(mechanic, Ward):
            fitted += _wards(mechanic, stops, number)
        elif isinstance(mechanic, Protection) and number is not None:
            fitted.append(replace(mechanic, amount=None))
            further = tuple(stop for stop in stops[1:] if stop.is_named and stop.amount)
            fitted += _wards(Ward(), further, number) if further else ()
        else:
            fitted.append(mechanic)
    return tuple(fitted)


def _own(amount: int | None, number: int | None) -> int | None:
    """An amount that is the entry's rank follows the rank when that is raised."""
    return None if amount == number else amount


def _covers(model: Protection, stops: tuple[Stop, ...], number: int | None) -> Iterator[Protection]:
    named = {kind for stop in stops for kind in stop.against}
    for stop in stops:
        amount = model.amount if stop.amount is None and number is None else stop.amount
        cover = Protection(model.layer, _own(amount, number), most=model.most)
        if stop.against and (amount != 0 or all(other.is_named for other in stops)):
            yield replace(cover, against=stop.against)
        for hazard in stop.hazards:
            yield replace(cover, against=_USUAL, element=hazard)
        if not stop.is_named:
            yield from _the_rest(cover, named, number) if named else (cover,)


def _the_rest(cover: Protection, named: set[DamageClass], number: int | None) -> list[Protection]:
    """The layer's usual rule, for the classes that have no amount of their own."""
    usual = Cover("", cover.layer, cover.amount or number or 0)
    amounts = {kind: usual.stops(kind, frozenset()) for kind in _USUAL if kind not in named}
    return [
        replace(
            cover,
            amount=_own(amount, number),
            against=tuple(kind for kind in amounts if amounts[kind] == amount),
        )
        for amount in dict.fromkeys(amounts.values())
        if amount
    ]


def _wards(ward: Ward, stops: tuple[Stop, ...], number: int | None) -> list[Ward]:
    if ward.does is Warding.RESIST and number is not None:
        ward = replace(ward, amount=None)
    named = [stop for stop in stops if stop.is_named and stop.amount != 0]
    wards = [
        Ward(ward.does, stop.against, stop.hazards, _own(stop.amount, number) or ward.amount)
        for stop in named
    ]
    if len(named) < len(stops) and (ward.against or ward.tags):
        taken = {kind for stop in named for kind in stop.against}
        rest = replace(ward, against=tuple(kind for kind in ward.against if kind not in taken))
        wards = [rest, *wards] if rest.against or rest.tags else wards
    return wards or [ward]


def stops_of(listed: Listed, mechanics: Iterable[Mechanic]) -> tuple[Stop, ...]:
    if listed.against_energy is None:
        loose = listed.loose and listed.figures.stops == listed.text_stops
        stops = () if loose and has_cover(mechanics) else listed.figures.stops
        return _sparing(stops, listed.spared) if is_spared(listed, mechanics) else stops
    return (Stop(listed.number, PHYSICAL_DAMAGE), *armor(None, listed.against_energy))


def is_spared(listed: Listed, mechanics: Iterable[Mechanic]) -> bool:
    """Whether what it is said not to stop can be left out."""
    stops = listed.figures.stops
    listed_out = bool(stops) and all(stop.is_named for stop in stops)
    return bool(listed.spared) and (listed_out or listed.protects or has_cover(mechanics))


def _sparing(stops: tuple[Stop, ...], spared: tuple[DamageClass, ...]) -> tuple[Stop, ...]:
    left = (
        replace(stop, against=tuple(kind for kind in stop.against if kind not in spared))
        for stop in stops
    )
    kept = tuple(new for new, old in zip(left, stops, strict=True) if new.is_named or new == old)
    if kept and all(stop.is_named for stop in kept):
        return kept
    return (*(kept or (Stop(),)), Stop(0, spared))


def protection_doubts(listed: Listed, mechanics: tuple[Mechanic, ...]) -> Iterator[str]:
    """What was assumed, and any limit that could not be applied."""
    slashed = listed.slashed
    if listed.against_energy is not None:
        slashed = [listed.number or 0, listed.against_energy]
    stops = stops_of(listed, mechanics)
    limit = listed.note if listed.loose and not stops else listed.limit
    if listed.spared and not is_spared(listed, mechanics):
        limit = listed.note
    if slashed and not guards(mechanics):
        yield f"has a second rank, {slashed[1]}, left out here."
    elif slashed:
        each = (f"{amount} of {what}" for amount, what in zip(slashed, _SLASHED, strict=False))
        yield f"has ranks between slashes. It will stop {', '.join(each)}."
    elif limit and guards(mechanics):
        yield (
            f"says {quoted(limit)}, but will give its usual protection. "
            "Change it if it should stop less."
        )
    elif has_cover(mechanics) and len(stops) == 1 and stops[0].is_named:
        against, hazards = stops[0].against, stops[0].hazards
        if not set(against).issuperset(_USUAL):
            named = ("physical",) if against == PHYSICAL_DAMAGE else against
            yield f"will stop only {' and '.join((*named, *hazards))} damage."


def fit_protection(reading: Reading, listed: Listed, fields: Fields) -> None:
    """For an entry that is already in the API's shape."""
    mechanics = msgspec.convert(fields["mechanics"], tuple[Mechanic, ...])
    mechanics = with_stops(mechanics, stops_of(listed, mechanics), listed.number)
    fields["mechanics"] = as_stored(mechanics)
    for doubt in protection_doubts(listed, mechanics):
        reading.warn(f"{fields['name']} {doubt}")
