"""A power, talent or piece of gear in another program's JSON, with its flags and figures."""

import re
from typing import Any

from msgspec.structs import replace

from characters.importing.entries import read_entry
from characters.importing.facts import take_fact
from characters.importing.figures import armor
from characters.importing.formats.loose_json import (
    at,
    bare,
    keep_the_rest,
    prose_of,
    score_in,
    take,
    take_any,
    take_rank,
    text_of,
    words_of,
)
from characters.importing.lists import read_cell
from characters.importing.reading import Fields, Listed, Reading
from rules.attack_forms import AttackForm

NAME_KEYS = ("name", "title", "label")
_DESCRIPTIONS = ("description", "definition", "text", "notes", "note", "modifiers")
_FORM_KEYS = ("battleeffectscolumn", "effectscolumn", "attacktype", "damagetype", "weapontype")
_FORMS = {form.value.lower(): form for form in AttackForm} | {
    bare(word): form
    for form, words in {
        AttackForm.BLUNT: "blunt, blunt attack",
        AttackForm.EDGED: "edged, edged attack",
        AttackForm.SHOOTING: "s, shooting",
        AttackForm.ENERGY: "e, energy",
        AttackForm.FORCE: "f, force",
        AttackForm.EDGED_THROW: "te, throwing edged, edged throwing",
        AttackForm.BLUNT_THROW: "tb, throwing blunt, blunt throwing",
        AttackForm.GRAPPLE: "grappling",
    }.items()
    for word in words.split(", ")
}
_SECRET_SECTION = re.compile(r'<[^<>]{0,200}class="secret')
_AREAS = re.compile(r"(?i)([0-9]{1,4})(?:\.0)?(?: areas?)?")


def read_entries(reading: Reading, catalog: str, value: Any, **implied: Any) -> None:
    """A list, a mapping by name or a line of text. `implied` is what the list's own key says."""
    if isinstance(value, dict) and not any(bare(key) == "name" for key in value):
        value = [
            {"name": name} | (said if isinstance(said, dict) else _said(catalog, said))
            for name, said in value.items()
        ]
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, dict):
            read_item(reading, catalog, text_of(take_any(entry, *NAME_KEYS)), implied | entry)
        elif isinstance(entry, str):
            read_cell(reading, catalog, prose_of(entry))
        else:
            keep_the_rest(reading, entry, catalog)


def _said(catalog: str, said: Any) -> Fields:
    if isinstance(said, int | float) and catalog == "powers":
        return {} if isinstance(said, bool) else {"value": said}
    return {"description": said}


def read_item(reading: Reading, catalog: str, name: str, fields: Fields) -> None:
    if not name:
        keep_the_rest(reading, fields, catalog)
        return
    described = [key for key in fields if bare(key) in _DESCRIPTIONS]
    texts = (_take_description(reading, name, fields, key) for key in described)
    text = " ".join(" ".join(texts).split())
    if catalog in ("powers", "gear"):
        _read_working(reading, catalog, name, text, fields)
    else:
        reading.listed.append(Listed(catalog, name, note=text))
    keep_the_rest(reading, fields, name[:80])


def _take_description(reading: Reading, name: str, fields: Fields, key: str) -> str:
    """Whoever sees the sheet reads it, so it stops at Foundry's first secret section."""
    text = fields.pop(key) if isinstance(fields[key], str) else fields[key]
    if isinstance(at(text, "value"), str):
        text = take(text, "value")
    secret = _SECRET_SECTION.search(text) if isinstance(text, str) else None
    if secret is None:
        return prose_of(text)
    rest = f"{name}: {prose_of(text[secret.start() :])}"
    if not take_fact(reading, "private_notes", rest):
        reading.unread.append(rest)
    return prose_of(text[: secret.start()])


def _read_working(reading: Reading, catalog: str, name: str, text: str, fields: Fields) -> None:
    # A bare value on gear is as likely its price as its rank.
    ranked = catalog == "powers" or any(bare(key) == "rank" for key in fields)
    said = take_rank(fields) if ranked or fields.get("isBodyArmor") else ""
    number = score_in(said) if said != "0" else None
    if number is None and said not in ("", "0"):
        reading.warn(f"{name} is “{said[:60]}”, which could not be read as one rank.")
        fields["rank"] = said
    found = read_entry(reading, catalog, name, text, number)
    reading.listed += found
    for listed in found[:1]:
        _take_protection(listed, fields)
        _take_attack(listed, fields)
        _take_remarks(listed, fields)


def _take_score(fields: Fields, *keys: str) -> int | None:
    """Only a value that is a rank or a number and no more. `+1CS` stays for the notes."""
    written = {bare(key): key for key in fields}
    for key in (written[key] for key in keys if key in written):
        text = text_of(fields[key]).replace("_", " ")
        if re.fullmatch(r"(?i)(?!.*\d ?(?:cs|d\d))\w[\w ().-]{0,30}", text) and (
            n := score_in(text)
        ):
            del fields[key]
            return n
    return None


def _take_protection(listed: Listed, fields: Fields) -> None:
    amount = _take_score(fields, "protection", "bodyarmor", "armor")
    field = take_any(fields, "isforcefield", "forcefield")
    if not (take_any(fields, "isbodyarmor", "bodyarmor") or field or amount):
        return
    physical, energy = _take_score(fields, "armorphysical"), _take_score(fields, "armorenergy")
    listed.acts_as = "Force Field" if field else "Body Armor"
    listed.number = physical or amount or listed.number
    # These systems store 0 for an amount that they work out from the rank.
    if energy and listed.number and fields.get("armorType") != "energy":
        listed.against_energy = energy
    only = fields.get("armorType")
    if only in ("physical", "energy"):
        del fields["armorType"]
        stops = (listed.number, None) if only == "physical" else (None, energy or listed.number)
        listed.figures, listed.against_energy = replace(listed.figures, stops=armor(*stops)), None


def _take_attack(listed: Listed, fields: Fields) -> None:
    if fields.get("isAttackPower") is False:
        return
    flagged = take_any(fields, "isattackpower")
    damage = _take_score(fields, "damagerank", "damage")
    forms = {
        bare(key): (key, form)
        for key, value in fields.items()
        if (form := _FORMS.get(bare(text_of(value))))
    }
    key, form = next((forms[key] for key in (*_FORM_KEYS, "type") if key in forms), ("", None))
    fields.pop(key, None)
    if flagged and not (form or damage):
        damage = listed.number
    areas = _AREAS.fullmatch(text_of(fields.get("range"))) if form or damage else None
    if areas:
        del fields["range"]
    stated: Fields = {"form": form, "damage": damage, "range": areas and int(areas[1])}
    listed.figures = replace(listed.figures, **{k: v for k, v in stated.items() if v})


def _take_remarks(listed: Listed, fields: Fields) -> None:
    """A limitation or a stunt is told in the entry's note, and changes none of its numbers."""
    for key in [key for key in fields if re.match("limitation|(?:power)?stunt", bare(key))]:
        entries = fields[key] if isinstance(fields[key], list) else [fields[key]]
        told = [
            prose_of(take_any(entry, *NAME_KEYS) if isinstance(entry, dict) else entry)
            for entry in entries
        ]
        if any(told):
            remark = f"{words_of(key).capitalize()}: {', '.join(filter(None, told))}"
            listed.note = f"{listed.note}\n{remark}".strip()
            fields[key] = [entry for entry in entries if not isinstance(entry, str)]
