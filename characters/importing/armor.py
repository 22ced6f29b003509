"""Fits an imported power's protection to what its text says that it stops."""

import re

import msgspec

from characters.importing.reading import Fields, Listed, Reading, quoted
from rules.attack_forms import PHYSICAL_DAMAGE, DamageClass
from rules.mechanics import Layer, Protection

_ENERGY = (DamageClass.ENERGY,)
_CLASSES = {"physical": PHYSICAL_DAMAGE, "energy": _ENERGY}
_AGAINST = re.compile(r"\b(?:vs|versus|against|only)\b", re.IGNORECASE)
_PLAIN_COVER = re.compile(r"\bphysical (?:and|&|or) energy|\bagainst all\b", re.IGNORECASE)
_ONE_CLASS = re.compile(
    r"\(?(?:only )?(?:protection )?(?:only )?(?:(?:vs\.?|versus|against) )?"
    r"(?P<stops>physical|energy)(?: attacks?| damage)?(?:,? only)?\)?\.?",
    re.IGNORECASE,
)
_IN_THE_NAME = re.compile(
    r"\([^()]*\b(?:vs|against|only)\b.*| (?:vs|versus|against|only)\b.*", re.I
)
_INVULNERABLE = re.compile(r"(?:true|total|general) invulnerability", re.IGNORECASE)


def plain(mechanics: list[Fields]) -> list[Fields]:
    """Only a power's own attacks and protection, with no switch, stunt or further use."""
    switched = (m["state"].get("gives", []) if m["kind"] == "toggle" else [m] for m in mechanics)
    flat = (mechanic for group in switched for mechanic in group)
    return [m for m in flat if m["kind"] not in ("use", "tier") and not m.get("stunt")]


def fit_protection(reading: Reading, listed: Listed, fields: Fields) -> None:
    if _INVULNERABLE.match(listed.name) and not fields["mechanics"]:
        _protect(fields, Protection(Layer.ARMOR, against=PHYSICAL_DAMAGE + _ENERGY))
        reading.warn(
            f"{listed.name} is not in the catalog. It will work as armor that stops "
            "its whole rank of physical damage and of energy."
        )
    layers = (Layer(m["layer"]) for m in plain(fields["mechanics"]) if m["kind"] == "protection")
    layer = next((layer for layer in layers if layer is not Layer.RESISTANCE), None)
    if listed.against_energy is not None:
        _split(reading, listed, fields, layer)
    elif layer is not None:
        _narrow(reading, listed, fields, layer)


def _split(reading: Reading, listed: Listed, fields: Fields, layer: Layer | None) -> None:
    if layer is None:
        reading.warn(f"{listed.name} has a second rank, {listed.against_energy}, left out here.")
        return
    physical = Protection(layer, against=PHYSICAL_DAMAGE)
    _protect(fields, physical, Protection(layer, listed.against_energy, _ENERGY))
    reading.warn(
        f"{listed.name} has two ranks. The second, {listed.against_energy}, stops energy, "
        "and the first stops physical damage."
    )


def _narrow(reading: Reading, listed: Listed, fields: Fields, layer: Layer) -> None:
    """A limit that cannot be applied must not pass in silence for armor against everything."""
    in_name = _IN_THE_NAME.search(listed.name)
    note = in_name[0].strip() if in_name else fields["note"][:300]
    if stops := _only_class(note):
        _protect(fields, Protection(layer, against=_CLASSES[stops]))
        reading.warn(f"{listed.name} will stop only {stops} damage.")
    elif _AGAINST.search(note) and not _PLAIN_COVER.search(note):
        reading.warn(
            f"{listed.name} says {quoted(note)}, but will give its usual protection. "
            "Change its effect on the sheet if it should stop less."
        )


def _only_class(note: str) -> str:
    """More text may give a second rank or an exception, unless a plain `only` ends the sentence."""
    limit = _ONE_CLASS.match(note)
    if limit is None:
        return ""
    rest = note[limit.end() :].lower()
    closed = "only" in limit[0].lower() and limit[0].endswith(".")
    if rest and (not closed or any(word in rest for word in _CLASSES)):
        return ""
    return limit["stops"].lower()


def _protect(fields: Fields, *protections: Protection) -> None:
    others = [m for m in plain(fields["mechanics"]) if m["kind"] != "protection"]
    fields["mechanics"] = [*others, *msgspec.json.decode(msgspec.json.encode(protections))]
