"""Foundry VTT actors. Several game systems share one id, so each is told by its shape."""

import html
import re
from typing import Any

from characters.importing.decoding import one_line, plain
from characters.importing.facts import take_fact
from characters.importing.formats.own_json import shown
from characters.importing.labels import HEALTH, KARMA
from characters.importing.reading import Fields, Listed, Reading, UnreadableError
from characters.importing.scores import take_cell
from characters.importing.values import value_at
from rules.stats import ABILITIES, Stat

_CATALOGS = {
    "power": "powers",
    "talent": "talents",
    "contact": "contacts",
    "equipment": "gear",
    "weapon": "gear",
}


def is_actor(document: Fields) -> bool:
    return isinstance(document.get("system", document.get("data")), dict)


def _at(value: Any, path: str) -> Any:
    for step in path.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _system(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _each(value: Any) -> list[Fields]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def _text(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list | bool) else one_line(str(value))


def _prose(value: Any) -> str:
    """Foundry keeps descriptions as HTML."""
    value = _at(value, "value") if isinstance(value, dict) else value
    text = re.sub(r"(?i)</p>|<br ?/?>|</li>", "\n", value if isinstance(value, str) else "")
    return plain(html.unescape(re.sub(r"<[^<>]*>|&#\w{9,}", "", text))).strip()


def _ranked(value: Any) -> str:
    """`{rank: shift_x, value: 150}` as a sheet would print it. 0 stands for the rank's number."""
    if not isinstance(value, dict):
        return _text(value)
    rank = _text(value.get("rank")).replace("_", " ")
    number = _text(value.get("number", value.get("value")))
    if number in ("", "0", "0.0"):
        return rank or number
    return f"{rank} ({number})" if rank else number


def _score(value: Any) -> int | None:
    found = value_at(_ranked(value))
    return found.value.score if found else None


def read_actor(actor: Fields, place: str) -> Reading:
    reading = Reading(place=place, source=shown(actor), name=_text(actor.get("name")))
    system = _system(actor)
    if _each(_at(system, "forms")):
        _read_with_forms(reading, system)
    elif _at(system, "abilities.fighting") is not None:
        _read_abilities(reading, system["abilities"])
        _read_totals(reading, system)
    else:
        raise UnreadableError(
            f"The Foundry export at {place} has no Fighting ability. It is an item, or an actor "
            "of a game system that uhweb does not know."
        )
    for item in _each(actor.get("items")):
        _read_item(reading, _text(item.get("type")), item.get("name"), _system(item))
    prose = {"biography": "biography", "history": "biography", "notes": "private_notes"}
    for field, key in (prose | {"gmNotes": "judge_notes"}).items():
        if text := _prose(system.get(field)):
            take_fact(reading, key, text)
    return reading


def _ability(abilities: Any, stat: Stat) -> Any:
    found = _at(abilities, stat.value)
    return _at(abilities, "reasoning") if found is None and stat is Stat.REASON else found


def _read_abilities(reading: Reading, abilities: Any) -> None:
    for stat in ABILITIES:
        take_cell(reading, stat, _ranked(_ability(abilities, stat)))


def _read_totals(reading: Reading, system: Fields) -> None:
    totals = system["attributes"] if _at(system, "attributes.health") is not None else system
    most, now = _text(_at(totals, "health.max")), _text(_at(totals, "health.value"))
    take_cell(reading, HEALTH, most if most != "0" else "")
    if now and most and now != most:
        reading.warn(f"The actor is at {now} of {most} Health, but arrives unhurt.")
    take_cell(reading, KARMA, _text(_at(totals, "karma.value")))
    if (fund := _text(_at(totals, "karma.advancement"))) not in ("", "0"):
        reading.unread.append(f"Karma set aside for advancement: {fund}")
    take_cell(reading, Stat.RESOURCES, _ranked(totals.get("resources")))
    popularity = totals.get("popularity")
    hero, secret = _at(popularity, "hero"), _at(popularity, "secretId")
    take_cell(reading, Stat.POPULARITY, _signed(popularity if hero is None else hero))
    other = _signed(_at(popularity, "secret") if secret is None else secret)
    take_cell(reading, Stat.SECONDARY_IDENTITY, other)


def _signed(value: Any) -> str:
    text = _text(value.get("value") if isinstance(value, dict) else value)
    return f"-{text.lstrip('-')}" if text and _at(value, "isNegative") is True else text


def _read_with_forms(reading: Reading, system: Fields) -> None:
    forms = _each(system["forms"])
    usual = next((f for f in forms if f.get("id") == system.get("currentFormId")), forms[0])
    _read_abilities(reading, usual.get("attributes"))
    for form in forms:
        if form is not usual:
            name = _text(form.get("name")) or "Second form"
            scores = {stat: _score(_ability(form.get("attributes"), stat)) for stat in ABILITIES}
            reading.add_form(name, {stat: n for stat, n in scores.items() if n is not None})
            reading.warn(f"The form in use was taken as the usual one, and {name} as another.")
            if None in scores.values():
                reading.warn(f"Some abilities of {name} could not be read, and are unchanged.")
    # This system stores only what is left of Health, which says nothing of the most.
    left, physical = _text(_at(system, "resources.health.value")), ABILITIES[:4]
    if left and left != str(sum(reading.scores.get(stat, 0) for stat in physical)):
        reading.warn(f"The actor is at {left} Health, but arrives unhurt, with the sum.")
    take_cell(reading, KARMA, _text(_at(system, "resources.karma.value")))
    take_cell(reading, Stat.POPULARITY, _signed(system.get("popularity")))
    for kind in ("power", "talent"):
        for entry in _each(system.get(f"{kind}s")):
            _read_item(reading, kind, entry.get("name"), entry)


def _read_item(reading: Reading, kind: str, name: Any, system: Any) -> None:
    if kind not in _CATALOGS or not _text(name):
        reading.unread.append(f"{kind}: {_text(name)}")
        return
    listed = Listed(_CATALOGS[kind], _text(name), note=_prose(_at(system, "description")))
    reading.listed.append(listed)
    if kind != "power":
        return
    listed.number = _score(system)
    if listed.number is None and (said := _ranked(system)):
        reading.warn(f"{listed.name} is “{said}”, which could not be read as one rank.")
    if _at(system, "forceField") is True:
        listed.acts_as = "Force Field"
    elif _at(system, "isBodyArmor") is True or _at(system, "bodyArmor") is True:
        listed.acts_as = "Body Armor"
        if physical := _score(_at(system, "armorPhysical")):
            listed.number, listed.against_energy = physical, _score(_at(system, "armorEnergy"))
