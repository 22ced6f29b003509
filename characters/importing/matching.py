"""Gives what a source lists the mechanics of the catalogs' entries."""

import re
from collections.abc import Mapping
from typing import Any, Protocol

import msgspec

from characters.importing.armor import fit_protection, plain
from characters.importing.reading import Fields, Listed, Reading
from rules.build import ITEM_TYPES, Form, Item
from rules.catalogs import CATALOGS, POWERS, Entry
from rules.ranks import Rank

_ARMOR = re.compile(
    r"\barmou?r(?:ed|s)?\b(?!.pierc)|body resistance"
    r"|\b(?:tough|thick|dense|stone|steel|iron|rocky?|metal|scaly) (?:skin|hide)\b",
    re.IGNORECASE,
)
_PROTECTS = re.compile(r"^protection (?:vs\.?|against|from) physical", re.IGNORECASE)
_FIELD = re.compile(r"\bforce.?(?:field|shield|screen)s?$", re.IGNORECASE)
_BLAST = re.compile(r"(?:blast|bolt|beam|\bray|ball|breath)s?$", re.IGNORECASE)
_SHOT = re.compile(r"(?:blast|bolt|beam|\bray)s?$", re.IGNORECASE)
_HARMLESS = re.compile(r"\b(?:heal|tractor|teleport|transport|shrink|x.?ray)", re.IGNORECASE)
_EMITS = re.compile(r"\w+ (?:generation|emission)", re.IGNORECASE)
_DEFEATS = re.compile(r"\b(?:penetration|ignor|bypass|destruction|vulnerab|weakness|suscept)", re.I)
_BLASTS = {
    re.compile(rf"\b(?:{words})", re.IGNORECASE): power
    for words, power in {
        "fire(?!s)|flame|heat|magma|lava": "Fire Generation",
        "electr|lightning|shock": "Lightning Bolt",
        "cold|ice\\b|frost|freez": "Cold Ray",
        "sonic|sound": "Sound Generation",
        "mystic|magic|eldritch": "Mystic Bolt",
        "force|concussi|kinetic": "Force Blast",
        "energy|plasma|laser|photon|cosmic|solar": "Energy Generation",
        "shadow|dark": "Darkness Generation",
        "acid|corrosi": "Corrosive Missile",
        "radiation|gamma": "Radiation Blast",
        "psychic|psionic|mental": "Mind Blast",
    }.items()
}
_QUALIFIED = re.compile(r"([^(]+?) ?\((.+)\)")


class Finder(Protocol):
    def find(self, name: str) -> Entry | None: ...


Shelves = Mapping[str, Finder]


def fields_of(item: Item | Form) -> Fields:
    """Every field but the id, as JSON gives it back."""
    fields = msgspec.structs.asdict(item)
    del fields["id"]
    for nested in fields.keys() & {"limitations", "powers"}:
        fields[nested] = list(map(fields_of, fields[nested]))
    decoded: Fields = msgspec.json.decode(msgspec.json.encode(fields))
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
    return {"mechanics": msgspec.json.decode(msgspec.json.encode(chosen))} if chosen else {}


def match_listed(reading: Reading, shelves: Shelves) -> None:
    for listed in reading.listed:
        reading.add(listed.catalog, _matched(reading, listed, shelves) | listed.given)
    reading.listed = []


def _entry_named(finder: Finder, name: str) -> Entry | None:
    return (
        finder.find(name) or finder.find(name.lower().removesuffix("s")) or finder.find(name + "s")
    )


def _matched(reading: Reading, listed: Listed, shelves: Shelves) -> Fields:
    finder, note, specialty = shelves[listed.catalog], listed.note, ""
    entry = _entry_named(finder, listed.name)
    qualified = _QUALIFIED.fullmatch(listed.name[:200])
    if entry is None and qualified and (entry := _entry_named(finder, qualified[1])):
        specialty = qualified[2]
    fields = usual_fields(listed.catalog, entry.name if entry else listed.name, shelves)
    if "specialty" in fields:
        if entry and entry.specialty and not specialty and len(note.split()) < 4:
            specialty, note = note, ""
        fields["specialty"] = specialty
    elif specialty:
        note = f"{specialty}. {note}".strip()
    if note:
        fields["note"] = note
        fields |= variant_of(listed.catalog, fields | {"note": note.removesuffix(".")})
    if listed.catalog == "powers":
        fields["number"] = listed.number
        if entry is None or listed.acts_as:
            _borrow_effect(reading, listed, fields)
        fit_protection(reading, listed, fields)
        if listed.number is None:
            fields |= without_rank(fields["name"])
    return fields


def _likeness(listed: Listed) -> str:
    name = listed.name.split("(")[0].strip()
    if _DEFEATS.search(name) and not _BLAST.search(name):
        return ""
    if _ARMOR.search(name) or _PROTECTS.search(listed.note[:300]):
        return "Body Armor"
    if _FIELD.search(name):
        return "Force Field"
    if not (
        _BLAST.search(name) or _EMITS.fullmatch(name) or re.match(r"(?i)\w+ damage", listed.note)
    ):
        return ""
    if re.search(r"(?i)resist|absor|immun|reflect|protect|invulner", name):
        return ""
    damage = re.search(r"(?i)\w+(?= (?:damage|attack))", listed.note[:300])
    for text in (_BLAST.sub("", name), damage[0] if damage else ""):
        if power := next((power for words, power in _BLASTS.items() if words.search(text)), ""):
            return power
    return "Energy Generation" if _SHOT.search(name) and not _HARMLESS.search(name) else ""


def _borrow_effect(reading: Reading, listed: Listed, fields: Fields) -> None:
    """Plasma Beam keeps its name, and works as the blast that it plainly is."""
    like = listed.acts_as or _likeness(listed)
    if not like:
        if _SHOT.search(listed.name):
            reading.warn(f"{listed.name} is not in the catalog. It has no effect until given one.")
        return
    model = usual_fields("powers", like)
    fields |= {"mechanics": plain(model["mechanics"]), "ranged": model["ranged"]}
    if not listed.acts_as:
        reading.warn(f"{listed.name} is not in the catalog. It will work as {POWERS[like].name}.")
