"""Foundry VTT actors. Several game systems share one id, so each is told by its shape."""

from typing import Any

from characters.importing.formats.json_entries import read_item
from characters.importing.formats.loose_json import (
    at,
    bare,
    each,
    is_ranked,
    keep_the_rest,
    score_in,
    take,
    take_rank,
    text_of,
)
from characters.importing.formats.own_json import shown
from characters.importing.formats.plain_json import is_character, read_keys
from characters.importing.labels import SAVINGS
from characters.importing.reading import Fields, Reading, UnreadableError
from characters.importing.scores import take_cell
from rules.stats import ABILITIES, PHYSICAL, Stat

_CATALOGS = {
    "power": "powers",
    "talent": "talents",
    "specialty": "talents",
    "contact": "contacts",
    "equipment": "gear",
    "weapon": "gear",
    "armor": "gear",
    "weakness": "weaknesses",
}
_UNSET_HEALTH = 24
"""What kazem666 stores, whatever the abilities, since it works Health out on loading."""


def is_actor(document: Fields) -> bool:
    return isinstance(document.get("system", document.get("data")), dict)


def _system(document: Fields) -> Fields:
    system = document.get("system", document.get("data"))
    return system if isinstance(system, dict) else {}


def read_actor(actor: Fields, place: str) -> Reading:
    reading = Reading(place=place, source=shown(actor))
    reading.name, system = text_of(take(actor, "name")), _system(actor)
    if each(system.get("forms")):
        _read_with_forms(reading, system)
    elif at(system, "abilities.fighting") is None and not is_character(system):
        raise UnreadableError(
            f"The Foundry export at {place} has no Fighting ability. It is an item, or an actor "
            "of a game system that uhweb does not know."
        )
    elif at(system, "abilities.fighting.number") is not None:
        _drop_stored_health(reading, system)
    elif at(system, "attributes.health") is None:
        reading.warn(
            "This Foundry game system is unknown, and was read as far as its keys are plain. "
            "Check it."
        )
    _read_popularity(reading, system.get("popularity") or at(system, "attributes.popularity"))
    _read_funds(reading, system.get("karmaBank"))
    for item in each(actor.get("items")):
        _read_item(reading, item)
    _read_armor(reading, system.get("defense"))
    take(actor, "type")
    read_keys(reading, actor)
    keep_the_rest(reading, actor)
    return reading


def _read_item(reading: Reading, item: Fields) -> None:
    kind, name = bare(text_of(take(item, "type"))), text_of(take(item, "name"))
    fields = dict(_system(item))
    _system(item).clear()
    if kind in _CATALOGS:
        implied = {"isBodyArmor": True} if kind == "armor" else {}
        read_item(reading, _CATALOGS[kind], name, implied | fields)
    else:
        reading.unread.append(f"{kind or 'item'}: {name}")
        keep_the_rest(reading, fields, name[:80])
    keep_the_rest(reading, item, name[:80])
    item.clear()


def _read_armor(reading: Reading, defense: Any) -> None:
    """The actor's own figure may only repeat that of an item."""
    said = at(defense, "bodyArmor")
    number = score_in(take_rank(dict(said) if isinstance(said, dict) else said))
    if not number:
        return
    take(defense, "bodyArmor")
    if not any(
        entry.number == number and "Body Armor" in (entry.acts_as, entry.name)
        for entry in reading.listed
    ):
        read_item(reading, "powers", "Body Armor", {"value": number})


def _drop_stored_health(reading: Reading, system: Fields) -> None:
    now, most = take(system, "health.value"), take(system, "health.max")
    if now != most and now != _UNSET_HEALTH and text_of(now):
        abilities = (at(system, f"abilities.{stat.value}") for stat in PHYSICAL)
        scores = (score_in(take_rank(dict(a))) for a in abilities if isinstance(a, dict))
        _warn_if_hurt(reading, text_of(now), sum(filter(None, scores)))


def _warn_if_hurt(reading: Reading, left: str, total: int) -> None:
    if left and left != str(total):
        reading.warn(f"The actor is at {left} Health, but arrives unhurt, with the sum.")


def _read_funds(reading: Reading, bank: Any) -> None:
    """Karma set aside for several purposes is one pool here."""
    if isinstance(bank, dict) and not is_ranked(bank):
        funds = [bank.pop(key) for key in list(bank) if type(bank[key]) is int]
        take_cell(reading, SAVINGS, str(sum(funds)))


def _read_popularity(reading: Reading, popularity: Any) -> None:
    if not isinstance(popularity, dict):
        return
    hero = popularity.get("hero", popularity)
    take_cell(reading, Stat.POPULARITY, _signed(hero))
    secret = take(popularity, "secretId" if "secretId" in popularity else "secret")
    take_cell(reading, Stat.SECONDARY_IDENTITY, _signed(secret))
    take(popularity, "hero")


def _signed(value: Any) -> str:
    text = text_of(take(value, "value") if isinstance(value, dict) else value)
    return f"-{text.lstrip('-')}" if text and take(value, "isNegative") is True else text


def _abilities(form: Fields) -> dict[Stat, str]:
    given = form.get("attributes")
    keys = {stat: stat.value for stat in ABILITIES}
    keys |= {Stat.REASON: "reasoning"} if at(given, "reason") is None else {}
    return {stat: take_rank(take(given, key)) for stat, key in keys.items()}


def _read_with_forms(reading: Reading, system: Fields) -> None:
    forms, current = each(system["forms"]), take(system, "currentFormId")
    usual = next((form for form in forms if form.get("id") == current), forms[0])
    for stat, text in _abilities(usual).items():
        take_cell(reading, stat, text)
    for form in forms:
        name = text_of(take(form, "name")) or "Second form"
        if form is not usual:
            scores = {stat: score_in(text) for stat, text in _abilities(form).items()}
            reading.add_form(name, {stat: n for stat, n in scores.items() if n is not None})
            reading.warn(f"The form in use was taken as the usual one, and {name} as another.")
            if None in scores.values():
                reading.warn(f"Some abilities of {name} could not be read, and are unchanged.")
    # This system stores only what is left of Health, which says nothing of the most.
    left = text_of(at(take(system, "resources.health"), "value"))
    _warn_if_hurt(reading, left, sum(reading.scores.get(stat, 0) for stat in PHYSICAL))
