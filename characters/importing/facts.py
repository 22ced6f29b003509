"""Puts a labeled piece of text on a reading: its name, who it really is, its story."""

import re

from characters.importing.decoding import one_line
from characters.importing.reading import Reading

PROSE = ("biography", "private_notes", "judge_notes")
_SECRECY = re.compile(r"(?i)(secret|public|known|not known|unknown|none|no dual|n/a|yes|no$|-$)")
_AMPLE = 20_000
_KINDS = {"hero": "hero", "pc": "hero", "npc": "npc", "villain": "npc"}


def take_fact(reading: Reading, key: str, text: str) -> bool:
    """False if it has no place: a later name never replaces an earlier one."""
    if key in PROSE:
        if len(reading.facts.get(key, "")) > _AMPLE:
            return False
        reading.facts[key] = f"{reading.facts.get(key, '')}\n\n{text}".strip()
        return True
    text = one_line(text)
    if key == "name":
        reading.name = reading.name or text
        return reading.name.casefold() == text.casefold()
    if key == "kind":
        if text.lower() in _KINDS:
            reading.facts[key] = _KINDS[text.lower()]
        return text.lower() in _KINDS
    if key == "civilian_name" and _SECRECY.match(text):
        reading.facts["secret_identity"] = not text.lower().startswith(("public", "known"))
        return text.lower() in ("secret", "public")
    if key in reading.facts or len(text) > 80:
        return False
    if key == "civilian_name":
        # A secret kept by mistake does less harm than one told by mistake.
        reading.facts.setdefault("secret_identity", True)
    reading.facts[key] = text
    return True
