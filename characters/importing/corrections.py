"""Changing what an imported power or piece of gear does, on one sheet or wherever its name is."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.errors import Refusal
from characters.importing.armor import is_cover, own_parts
from characters.importing.cautions import settle_entry
from characters.importing.effects import Spot, effect_of, every_spot_in, name_key, spots_in
from characters.importing.figures import UNSTATED, Figures, armor
from characters.importing.fitting import Mechanics, fitted
from characters.importing.matching import Shelves, entry_called, work_as
from characters.importing.reading import Reading, as_stored, quoted
from rules.attack_forms import AttackForm, DamageClass
from rules.build import Item, number_of
from rules.editions import CORE
from rules.mechanics import Protection
from rules.protection import Cover

FORMS = {
    form.name.lower(): form
    for form in AttackForm
    if form not in (AttackForm.CHARGE, AttackForm.GRAPPLE, AttackForm.GRAB, AttackForm.ESCAPE)
}


@dataclasses.dataclass(frozen=True)
class Correction:
    """Whatever is None stays as it was read."""

    works_as: str | None = None
    """A catalog entry's name. Blank makes it a description, with no effect."""
    rank: int | None = None
    attack: str | None = None
    """One of FORMS."""
    damage: int | None = None
    range: int | None = None
    stops_physical: int | None = None
    stops_energy: int | None = None
    confirm: bool = False
    """Someone has read what it will do, so it is no longer a guess."""
    leave_out: bool = False
    """It is not imported, and its words go to the notes. Any other correction brings it back."""

    @property
    def changes_the_effect(self) -> bool:
        return self != Correction(rank=self.rank, confirm=self.confirm)


def named(readings: Sequence[Reading], name: str, *, left_out: bool = False) -> list[Spot]:
    key, spots = name_key(name), (spot for reading in readings for spot in every_spot_in(reading))
    return [spot for spot in spots if spot.key == key and spot.left_out is left_out]


def correct(spot: Spot, correction: Correction, shelves: Shelves, *, seen: bool = True) -> None:
    """One that is not `seen` keeps its sheet's warnings, unless its effect changes."""
    if spot.left_out:
        spot.reading.left_out.remove((spot.catalog, spot.at))
    if correction.leave_out:
        spot.reading.left_out.append((spot.catalog, spot.at))
        return
    like, mechanics = correction.works_as, spot.fields["mechanics"]
    if like and entry_called(spot.catalog, like, shelves) is None:
        raise Refusal(f"No power or gear in the catalogs is {quoted(like)}.", field="works_as")
    place = (spot.reading, spot.catalog, spot.at, shelves)
    if like is not None or correction.rank is not None:
        work_as(*place, like=like, number=correction.rank, figures=UNSTATED if like == "" else None)
    match = spot.reading.match_of(spot.catalog, spot.at)
    before = match.figures if match else UNSTATED
    figures = _figures(spot, correction, before)
    if match and figures != before:
        work_as(*place, figures=figures)
    elif figures != before:
        _refit(spot, figures)
    looked_at = correction.confirm or correction.changes_the_effect
    if match and looked_at:
        match.guess = False
    settled = looked_at and (seen or spot.fields["mechanics"] != mechanics)
    settle_entry(spot, rank=correction.rank is not None, effect=settled)


def _figures(spot: Spot, correction: Correction, figures: Figures) -> Figures:
    stated = {"damage": correction.damage, "range": correction.range}
    figures = replace(figures, **{name: n for name, n in stated.items() if n is not None})
    if correction.attack:
        figures = replace(figures, form=FORMS[correction.attack], deals=None)
    given = (correction.stops_physical, correction.stops_energy)
    if given == (None, None):
        return figures
    # The one that was left out stays what the entry now stops.
    now = stopped_by(effect_of(spot, CORE).item)
    physical, energy = (old if new is None else new for new, old in zip(given, now, strict=True))
    return replace(figures, stops=armor(physical, energy or None))


def _refit(spot: Spot, figures: Figures) -> None:
    """An entry from one of our own files may have an effect that no catalog has, and keeps it."""
    fields = spot.fields
    mechanics = fitted(msgspec.convert(fields["mechanics"], Mechanics), figures, None)
    fields["mechanics"] = as_stored(mechanics)
    if figures.range is not None and spot.catalog == "powers":
        fields["ranged"] = False


def clear_rank(spot: Spot) -> None:
    spot.fields["number"] = None
    if match := spot.reading.match_of(spot.catalog, spot.at):
        match.number, match.cleared = None, match.number or match.cleared
    settle_entry(spot, rank=True, effect=False)


def correct_everywhere(
    spots: Sequence[Spot], correction: Correction, shelves: Shelves, chosen: Spot | None = None
) -> None:
    """A rank is each sheet's own, so it goes only to the chosen entry and to those with none."""
    unranked = dataclasses.replace(correction, rank=None)
    for spot in spots:
        seen = chosen is not None and spot.fields is chosen.fields
        ranked = seen or spot.unranked
        if spot.catalog == "gear":
            match = spot.reading.match_of(spot.catalog, spot.at)
            ranked = ranked or match is None or match.number is None
        correct(spot, correction if ranked else unranked, shelves, seen=seen)


def correct_as_listed(
    readings: Sequence[Reading], listed: Sequence[Mapping[str, Any]], shelves: Shelves
) -> None:
    """Each has a correction's fields, with a `name` and perhaps a `position`."""
    spots: dict[tuple[str, int | None], list[Spot]] = defaultdict(list)
    for position, reading in enumerate(readings if listed else ()):
        for spot in spots_in(reading):
            spots[spot.key, None].append(spot)
            spots[spot.key, position].append(spot)
    for given in map(dict, listed):
        name, only = given.pop("name"), given.pop("position", None)
        # Taken out, so that no list can have an entry corrected more than twice.
        found, correction = spots.pop((name_key(name), only), None), Correction(**given)
        try:
            if not found:
                raise Refusal("No power or gear has this name, or it is corrected twice.")
            if only is None:
                correct_everywhere(found, correction, shelves)
            for spot in () if only is None else found:
                correct(spot, correction, shelves)
            require_an_effect(found[0], correction)
        except Refusal as error:
            raise Refusal(f"{quoted(name)}: {error}", field="corrections") from None


def require_an_effect(spot: Spot, correction: Correction) -> None:
    """After a correction: its damage or range must not have come to nothing."""
    stated = (correction.damage, correction.range) != (None, None)
    if stated and not (spot.fields["mechanics"] or correction.leave_out):
        raise Refusal("Choose a kind of attack, or what it works as.", field="attack")


def stopped_by(item: Item) -> tuple[int, int]:
    """How much physical damage and energy its armor or force field stops, when switched on."""
    covers = [
        Cover("", part.layer, number_of(item, part.amount), part.against, part.element)
        for part in own_parts(item.mechanics)
        if isinstance(part, Protection) and is_cover(part)
    ]
    physical, energy = (
        max((cover.stops(deals, frozenset()) for cover in covers), default=0)
        for deals in (DamageClass.BLUNT, DamageClass.ENERGY)
    )
    return physical, energy
