"""A character in any program's JSON, read as far as its keys say what they hold."""

from collections import deque
from typing import Any

from characters.importing.facts import PROSE, take_fact
from characters.importing.formats.json_entries import read_entries
from characters.importing.formats.loose_json import (
    bare,
    is_ranked,
    keep_the_rest,
    prose_of,
    take_any,
    take_rank,
    text_of,
    words_of,
)
from characters.importing.formats.own_json import shown
from characters.importing.labels import (
    ABILITY_KEYS,
    HEALTH,
    KARMA,
    LISTS,
    SAVINGS,
    is_score,
    key_of,
)
from characters.importing.reading import Fields, Reading
from characters.importing.scores import take_cell

_KEYS = {
    bare(word): key
    for key, words in {
        "resources": "wealth",
        "popularity": "fame, reputation",
        SAVINGS: "karma bank, advancement, advancement fund, advancement pool",
        "talents": "specialties, specialities",
        "gear": "inventory",
        "civilian_name": "secret id, secret name, civilian name, alter ego",
        "biography": "public notes, description",
        "judge_notes": "gm notes, judge notes",
    }.items()
    for word in words.split(", ")
}
_GROUPS = {
    *("system", "data", "character", "sheet", "abilities", "attributes", "stats", "faserip"),
    *("primary", "primaryabilities", "secondary", "secondaryabilities", "derived", "resources"),
    *("background", "biography", "bio", "identity", "details", "info", "profile", "story"),
}
"""Keys to look under. Any other may hold someone else, such as a sidekick."""
_FEWEST = 5


def _key(written: str) -> str | None:
    return _KEYS.get(bare(written)) or key_of(words_of(written))


def is_character(document: Any) -> bool:
    """It has most of the seven abilities, with Fighting, which other games lack."""
    keys: set[str | None] = set()
    groups = [document] if isinstance(document, dict) else []
    for group in groups:
        keys.update(_key(written) for written, value in group.items() if is_ranked(value))
        groups += (v for key, v in group.items() if isinstance(v, dict) and bare(key) in _GROUPS)
    return "fighting" in keys and len(keys.intersection(ABILITY_KEYS)) >= _FEWEST


def read_character(document: Fields, place: str) -> Reading:
    reading = Reading(place=place, source=shown(document))
    reading.warn("This JSON is another program’s, read as far as its keys are plain. Check it.")
    read_keys(reading, document)
    keep_the_rest(reading, document)
    return reading


def read_keys(reading: Reading, document: Fields) -> None:
    """Of two keys for one thing, the one nearer the top stands."""
    groups, taken = deque([("", document)]), {*reading.scores, *reading.disputed}
    while groups:
        title, group = groups.popleft()
        if title == "identity":
            _take_identity(reading, group)
        for written, value in list(group.items()):
            key = _key(written)
            if key and _take(reading, key, value, taken):
                if not isinstance(value, dict) or key in LISTS:
                    del group[written]
            elif bare(written) in ("armors", "armours"):
                read_entries(reading, "gear", group.pop(written), isBodyArmor=True)
            elif bare(written) == "resistances":
                read_entries(reading, "powers", _resistances(group.pop(written)))
            elif isinstance(value, dict) and bare(written) in _GROUPS:
                groups.append((bare(written), value))


def _take(reading: Reading, key: str, value: Any, taken: set[Any]) -> bool:
    if key in LISTS:
        read_entries(reading, key, value)
        return True
    if key == KARMA and isinstance(value, dict):
        take_cell(reading, SAVINGS, text_of(take_any(value, "advancement")))
    if is_score(key) or key == SAVINGS:
        if key in taken or not is_ranked(value):
            return False
        taken.add(key)
        _take_score(reading, key, value)
        return True
    if key in PROSE:
        # Foundry shows a secret section only to the sheet's owner and the Judge.
        secret = key == "biography" and 'class="secret' in str(value).replace("\\", "")
        text = prose_of(value)
        if text and not take_fact(reading, "private_notes" if secret else key, text):
            reading.unread.append(text)
        return bool(text)
    return key != "kind" and bool(text_of(value)) and take_fact(reading, key, text_of(value))


def _take_score(reading: Reading, key: str, value: Any) -> None:
    most = text_of(take_any(value, "max")) if isinstance(value, dict) and key == HEALTH else ""
    text = take_rank(value)
    if most and text != most:
        reading.warn(f"The character is at {text} of {most} Health, but arrives unhurt.")
    if key == KARMA and isinstance(value, dict):
        value.pop("max", None)
    # A Health of 0 is a field that was never filled in.
    take_cell(reading, key, most or ("" if (key, text) == (HEALTH, "0") else text))


def _take_identity(reading: Reading, identity: Fields) -> None:
    for key in [key for key in identity if isinstance(identity[key], bool)]:
        if bare(key) in ("secret", "issecret", "secretid", "secretidentity"):
            reading.facts["secret_identity"] = identity.pop(key)
    name = text_of(take_any(identity, "realname", "real", "secret", "civilian", "name"))
    if name and not take_fact(reading, "civilian_name", name):
        reading.unread.append(f"Identity: {name}")


def _resistances(value: Any) -> list[Any]:
    """`{fire: Good}` and `[{type: fire, rank: Good}]` are both Resistance to Fire."""
    if isinstance(value, dict):
        value = [
            {"type": words_of(key)} | (said if isinstance(said, dict) else {"rank": said})
            for key, said in value.items()
            if said
        ]
    entries = value if isinstance(value, list) else [value]
    for entry in entries:
        if isinstance(entry, dict) and is_ranked(entry) and any(map(entry.get, ("rank", "value"))):
            hazard = text_of(take_any(entry, "name", "type", "damagetype"))
            named = "resist" in hazard.lower() or not hazard
            entry["name"] = hazard if named else f"Resistance to {hazard.title()}"
    return [{"resistance": entry} if isinstance(entry, str) else entry for entry in entries]
