"""Gives what a source lists the mechanics of the catalogs' entries."""

from collections.abc import Mapping
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from characters.importing.armor import guards, has_cover, protection_doubts
from characters.importing.figures import ENERGY, Figures, Stop
from characters.importing.fitting import Mechanics, at_rank, fitted, is_blow, reaches
from characters.importing.naming import (
    OTHER_CATALOG,
    Likeness,
    described_as,
    is_opposite,
    is_spelled_like,
    likeness,
    qualified,
)
from characters.importing.reading import Fields, Listed, Match, Reading, as_stored, quoted
from characters.importing.stating import doubts_about, stated, unapplied_limitations, wards_nothing
from rules.attack_forms import PHYSICAL_DAMAGE
from rules.build import ITEM_TYPES, Form, Item, Power
from rules.catalogs import CATALOGS, POWERS, Entry
from rules.catalogs.entries import PowerEntry
from rules.errors import RuleError
from rules.mechanics import Basis, Strike
from rules.ranks import Rank


class Finder(Protocol):
    def find(self, name: str) -> Entry | None: ...


Shelves = Mapping[str, Finder]


def fields_of(item: Item | Form) -> Fields:
    """Every field but the id, as JSON gives it back."""
    fields = msgspec.structs.asdict(item)
    del fields["id"]
    for nested in fields.keys() & {"limitations", "powers"}:
        fields[nested] = list(map(fields_of, fields[nested]))
    decoded: Fields = as_stored(fields)
    return decoded


def usual_fields(catalog: str, name: str, shelves: Shelves = CATALOGS) -> Fields:
    """What an entry of this name is, unless something else is said. A power has no rank yet."""
    if catalog == "forms":
        return fields_of(Form(id="", name=name))
    entry = shelves[catalog].find(name)
    given: dict[str, Any] = {"id": "", "name": name}
    if catalog == "powers":
        # A source that gives a rank keeps it, though the catalog's entry needs none.
        given |= {"number": None, "rankless": False}
    return fields_of((entry.item if entry else ITEM_TYPES[catalog])(**given))


def without_rank(name: str, *, stated: bool = False) -> Fields:
    """For a power that was given no rank: what makes it whole, if it needs none."""
    entry = POWERS.find(name)
    needs_none = stated or (entry is not None and entry.rankless)
    return {"number": Rank.GOOD.standard, "rankless": True} if needs_none else {}


def variant_of(catalog: str, fields: Fields) -> Fields:
    """The mechanics that a power's note or a weakness's effect picks, where it does."""
    entry = CATALOGS[catalog].find(str(fields["name"])) if catalog in CATALOGS else None
    chosen = entry and entry.variants.get(str(fields.get("effect", fields["note"])).casefold())
    return {"mechanics": as_stored(chosen)} if chosen else {}


def as_rankless(fields: Fields) -> Fields:
    """A power whose rank nobody gave. It keeps only the mechanics that need none."""
    mechanics = msgspec.convert(fields["mechanics"], Mechanics)
    if not any(isinstance(mechanic, Basis) for mechanic in mechanics):
        mechanics = tuple(at_rank(mechanics, None))
    whole = without_rank(fields["name"], stated=True)
    return fields | whole | {"mechanics": as_stored(mechanics), "ranged": False}


def match_listed(reading: Reading, shelves: Shelves) -> None:
    for listed in reading.listed:
        entry, fields = _named(listed, shelves)
        if listed.catalog in OTHER_CATALOG:
            _match(reading, listed, entry, fields, shelves)
        reading.add(listed.catalog, fields | listed.given)
    reading.listed = []


def _entry_named(finder: Finder, name: str) -> Entry | None:
    return (
        finder.find(name) or finder.find(name.lower().removesuffix("s")) or finder.find(name + "s")
    )


def entry_called(catalog: str, name: str, shelves: Shelves = CATALOGS) -> Entry | None:
    """A piece of gear may work as a power, and a power as a piece of gear."""
    return shelves[catalog].find(name) or shelves[OTHER_CATALOG[catalog]].find(name)


def _named(listed: Listed, shelves: Shelves) -> tuple[Entry | None, Fields]:
    """The entry whose very name it has, if any, and its fields as that."""
    finder, note, specialty = shelves[listed.catalog], listed.note, ""
    entry = _entry_named(finder, listed.name)
    bare, rest = qualified(listed.name)
    if entry is None and listed.name.endswith(")") and (entry := _entry_named(finder, bare)):
        specialty = rest
    fields = usual_fields(listed.catalog, entry.name if entry else listed.name, shelves)
    if entry and listed.catalog in OTHER_CATALOG:
        own = bare if specialty else listed.name
        if specialty.startswith("\u00d7"):
            fields["name"], specialty = listed.name, ""
        elif not is_spelled_like(own, entry.name):
            fields["name"] = own
    if "specialty" in fields:
        if entry and entry.specialty and not specialty and len(note.split()) < 4:
            specialty, note = note, ""
        fields["specialty"] = specialty
    elif specialty:
        note = f"{specialty}. {note}".strip()
    if note:
        fields["note"] = note
        fields |= variant_of(listed.catalog, fields | {"note": note.removesuffix(".")})
    return entry, fields


def _match(
    reading: Reading, listed: Listed, named: Entry | None, fields: Fields, shelves: Shelves
) -> None:
    like = Likeness(named.name) if named and not listed.acts_as else _likeness(listed, shelves)
    entry = entry_called(listed.catalog, like.entry, shelves) if like.entry else None
    usual = entry.mechanics if entry else ()
    number, figures = stated(listed, entry, guess=like.guess)
    guess = like.guess
    if figures.attacks and not any(map(is_blow, usual)):
        a_weapon = any(isinstance(mechanic, Strike) for mechanic in usual)
        guess = guess or bool(usual and not a_weapon) or not (figures.form or figures.deals)
    unsaid = not (figures.stops or listed.limit or qualified(listed.name)[1])
    if unsaid and number is not None and wards_nothing(entry, fields["note"]):
        figures, guess = replace(figures, stops=(Stop(None, PHYSICAL_DAMAGE + ENERGY),)), True
    index = len(reading.items.get(listed.catalog, ()))
    match = Match(listed.catalog, index, entry.name if entry else "", guess, number, figures)
    reading.matches.append(match)
    mechanics = _fit(fields, match, entry)
    doubts = (
        *listed.doubts,
        *protection_doubts(listed, mechanics),
        *doubts_about(listed, match, entry),
        *unapplied_limitations(listed, mechanics),
    )
    for doubt in doubts:
        reading.warn(f"{fields['name']} {doubt}")


def _likeness(listed: Listed, shelves: Shelves) -> Likeness:
    if listed.acts_as:
        return Likeness(listed.acts_as)
    if entry := _entry_named(shelves[OTHER_CATALOG[listed.catalog]], listed.name):
        return Likeness(entry.name)
    like = likeness(listed.catalog, listed.name)
    if like.entry and like.guess:
        # What the text states counts for more than the look of a name.
        entry = entry_called(listed.catalog, like.entry)
        usual = entry.mechanics if entry else ()
        armor = listed.protects and not listed.dealt and not guards(usual)
        # A line with no rank may be no more than a heading, such as Personal Spells.
        heading = listed.number is None and getattr(entry, "rankless", False)
        if _is_a_blast(listed, entry):
            return Likeness(guess=True)
        return Likeness() if armor or heading else like
    if like.entry and (cover := _cover_described(listed, like.entry)):
        return Likeness(cover, guess=True)
    if like.entry or is_opposite(listed.name) or listed.figures.deals:
        return like
    described = described_as(listed.note)
    return Likeness(described, guess=bool(described))


def _cover_described(listed: Listed, like: str) -> str:
    """`Psychic Barrier: Remarkable force field` is a force field, whatever its name suggests."""
    described = described_as(" ".join(listed.note[:60].partition(",")[0].split()[:4]))
    if not described or listed.figures.attacks:
        return ""
    said, named = POWERS.find(described), entry_called(listed.catalog, like)
    unlike = said and named and has_cover(said.mechanics) and not guards(named.mechanics)
    return described if unlike else ""


def _is_a_blast(listed: Listed, entry: Entry | None) -> bool:
    """A `Cinder Lance` that deals energy at a distance is no spear."""
    usual = entry.mechanics if entry else ()
    blows = [m for m in usual if isinstance(m, Strike) and is_blow(m)]
    if listed.figures.deals not in ENERGY or not blows or not all(m.material for m in blows):
        return False
    return bool(listed.figures.range) or (listed.catalog == "powers" and any(map(reaches, blows)))


def _fit(fields: Fields, match: Match, entry: Entry | None) -> Mechanics:
    """Gives the fields the entry's mechanics, as the match has them."""
    model = entry.item(name=entry.name, id="", **_unranked(entry)) if entry else None
    usual = model.mechanics if model else ()
    if entry and not match.figures.stops:
        usual = entry.variants.get(fields["note"].removesuffix(".").casefold(), usual)
    mechanics = fitted(usual, match.figures, match.number)
    is_power = isinstance(model, Power)
    if match.catalog == "gear":
        if match.number is not None or is_power or entry is None:
            mechanics = tuple(at_rank(mechanics, match.number))
    else:
        fields |= {"number": match.number, "rankless": False}
        if match.number is None and entry and (not is_power or getattr(model, "rankless", False)):
            fields |= without_rank(entry.name, stated=True)
        far = model.ranged if isinstance(model, Power) else any(map(_reaches_by_rank, mechanics))
        fields["ranged"] = far and match.figures.range is None
    renamed = entry and entry.name != fields["name"] and is_power is (match.catalog == "powers")
    fields["catalog_name"] = entry.name if entry and renamed else ""
    fields["mechanics"] = as_stored(mechanics)
    return mechanics


def _unranked(entry: Entry) -> Fields:
    model = getattr(entry, "model", None)
    return {"number": 0} if isinstance(entry, PowerEntry) or isinstance(model, Power) else {}


def _reaches_by_rank(mechanic: Any) -> bool:
    return isinstance(mechanic, Strike) and mechanic.range is None and reaches(mechanic)


def work_as(
    reading: Reading,
    catalog: str,
    index: int,
    shelves: Shelves = CATALOGS,
    *,
    like: str | None = None,
    number: int | None = None,
    figures: Figures | None = None,
) -> None:
    """Makes a power or a piece of gear work as the entry `like`, or with "", as none.

    It keeps its name and note, and whatever is left out here.
    """
    fields, match = reading.items[catalog][index], reading.match_of(catalog, index)
    if match is None:
        if like is None and figures is None:
            # From one of our own formats, whose mechanics are exact.
            given = number is not None and catalog == "powers"
            fields |= {"number": number, "rankless": False} if given else {}
            return
        own = entry_called(catalog, fields["catalog_name"] or fields["name"], shelves)
        ranked = None if fields.get("rankless") else fields.get("number")
        match = Match(catalog, index, own.name if own else "", number=ranked)
        reading.matches.append(match)
    name = match.like if like is None else like
    entry = entry_called(catalog, name, shelves) if name else None
    if like and entry is None:
        raise RuleError(f"{quoted(like)} is not in the catalog.", field="like")
    if like is not None and figures is None and (entry.name if entry else "") != match.like:
        figures = _for_another(match.figures, entry)
    match.like = entry.name if entry else ""
    match.guess = match.guess and like is None
    if number is not None:
        match.figures = _following(match.figures, match.number or match.cleared, number)
        match.number = number
    match.figures = match.figures if figures is None else figures
    _fit(fields, match, entry)


def _following(figures: Figures, old: int | None, new: int) -> Figures:
    """Damage or protection that was the rank is still the rank when that is corrected."""
    if old is None:
        return figures
    stops = tuple(replace(s, amount=new) if s.amount == old else s for s in figures.stops)
    return replace(figures, damage=new if figures.damage == old else figures.damage, stops=stops)


def _for_another(figures: Figures, entry: Entry | None) -> Figures:
    """Damage that was read for a blast does not make an attack of the armor chosen in its place."""
    usual = entry.mechanics if entry else ()
    kept = figures if any(map(is_blow, usual)) else Figures(range=figures.range)
    return replace(kept, stops=figures.stops if guards(usual) else ())
