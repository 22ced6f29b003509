"""Finds the catalog entry that a name on someone else's sheet stands for."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from characters.importing.harms import HARM_BY_WORD, OTHER_NAMES, Harms, harms_at
from rules.catalogs import CATALOGS
from rules.searching import words_in

OTHER_CATALOG = {"powers": "gear", "gear": "powers"}
"""The two whose entries can work as one another."""
_LONGEST = 200
_SHORTEST_SLIP, _TWO_SLIPS = 5, 10
_SAME = {word: meant for meant, words in OTHER_NAMES["words"].items() for word in words}
_WARDS = {word: entry for entry, words in OTHER_NAMES["wards"].items() for word in words}
_KINDS = {kind: frozenset(words) for kind, words in OTHER_NAMES["kinds"].items()}
_BLASTS = {power: tuple(words) for power, words in OTHER_NAMES["blasts"].items()}
_DESCRIBED = {word: entry for entry, words in OTHER_NAMES["described"].items() for word in words}
_DESCRIPTION = re.compile(rf"\b(?:{'|'.join(_DESCRIBED)})\b")
_WARD = re.compile(rf"\b(?:{'|'.join(_WARDS)})\b", re.IGNORECASE)
_CODE = r"(?:D|DT|EC|EE|F|I|L|M|MG|MC|MCo|MCr|P|PC|S|T)\d{1,2}"
_BOOK_CODE = re.compile(rf"^\(?{_CODE}\)?[ /:.-]{{1,3}}|[ /-]{{1,3}}[(\[]?{_CODE}[)\]]?$")
_SOURCE_MARK = re.compile(r" ?\([a-z]\)$|\*{1,3}$")
_QUALIFIED = re.compile(r"([^(]{1,100})\((.{1,200})\)")
_LIMITED = re.compile(r"(.{1,70}?) ((?:vs|versus|against|only)\b.*)", re.IGNORECASE)


class Likeness(NamedTuple):
    entry: str = ""
    guess: bool = False


def _words(name: str) -> list[str]:
    singular = (w if w in _SAME or len(w) < 3 else w.removesuffix("s") for w in words_in(name))
    return [_SAME.get(word, word) for word in singular]


def _key(name: str) -> str:
    return "".join(_words(name))


def _index(catalog: str) -> dict[str, str]:
    others = {_key(name): e for e, names in OTHER_NAMES[catalog].items() for name in names}
    entries = CATALOGS[catalog]
    return others | {_key(name): e.name for e in entries for name in (*e.aliases, e.name)}


_OWN = {catalog: _index(catalog) for catalog in OTHER_CATALOG}
_KNOWN = {catalog: _OWN[other] | _OWN[catalog] for catalog, other in OTHER_CATALOG.items()}
_ENDINGS = {_key(word): entry for entry, words in OTHER_NAMES["endings"].items() for word in words}
_BY_INITIAL: dict[str, list[str]] = defaultdict(list)
for _known in _KNOWN["powers"]:
    _BY_INITIAL[_known[0]].append(_known)


def without_marks(name: str) -> str:
    """`Fire Generation EE3`, `Flight (t)`. Only a power's known name loses a code."""
    name = _SOURCE_MARK.sub("", name) or name
    bare = _BOOK_CODE.sub("", name) if len(name) < _LONGEST else name
    return bare if bare != name and _key(bare) in _OWN["powers"] else name


def is_spelled_like(name: str, other: str) -> bool:
    """But for case, punctuation and a plural's s."""
    first, second = ("".join(words_in(each)).removesuffix("s") for each in (name, other))
    return first == second


def qualified(name: str) -> tuple[str, str]:
    """`Absorption (Fire)` or `Armor vs. energy`, as the name and the rest."""
    match = _QUALIFIED.fullmatch(name) or _LIMITED.fullmatch(name[:_LONGEST])
    return (match[1].strip(), match[2]) if match else (name, "")


@lru_cache(maxsize=4096)
def _is_known(name: str, catalog: str) -> bool:
    bare = qualified(without_marks(name))[0]
    return _key(bare) in _OWN[catalog] or (catalog == "powers" and bool(ward_in(name)[1].names))


def is_known(name: str, catalog: str = "powers") -> bool:
    """Whether it is beyond doubt a name for one of that catalog's entries."""
    return len(name) < _LONGEST and _is_known(name, catalog)


def ward_in(name: str) -> tuple[str, Harms]:
    """For `Immune to Fire and Cold`, `Fire Absorption` and the like: the entry, and the harms."""
    word = _WARD.search(name, 0, _LONGEST)
    if word is None:
        return "", Harms((), 0)
    before, after = harms_at(name, 0, word.start()), harms_at(name, word.end())
    if before.names and not name[before.end : word.start()].strip(" -"):
        return _WARDS[word[0].lower()], Harms(
            before.names + after.names, max(after.end, word.end())
        )
    plain = len(name[: word.start()].split()) <= 1
    return (_WARDS[word[0].lower()], after) if plain else ("", Harms((), 0))


@lru_cache(maxsize=4096)
def _likeness(catalog: str, name: str) -> Likeness:
    known = _KNOWN[catalog]
    bare, rest = qualified(name)
    if entry := known.get(_key(name)):
        return Likeness(entry)
    ward, harms = ward_in(name)
    if harms.names and _key(bare) not in _ENDINGS:
        return Likeness(ward)
    if entry := known.get(_key(bare)):
        return Likeness(entry)
    words = _words(bare)
    guess = _blast(words) or known.get(_misspelled("".join(words)), "")
    if not (guess or is_opposite(bare) or ward):
        guess = _by_its_parts(known, words) or known.get(_key(rest), "")
    return Likeness(guess, guess=True) if guess else Likeness()


def likeness(catalog: str, name: str) -> Likeness:
    return _likeness(catalog, name[:_LONGEST])


def is_opposite(name: str) -> bool:
    """`Ignore Armor` and `Vulnerability to Fire` are nothing like what they name."""
    words = list(words_in(name[:_LONGEST]))
    # An `Armor-Piercing Rifle` is still a rifle.
    telling = [word for word in words[:-1] if word != "piercing"] + words[-1:]
    return not _KINDS["opposites"].isdisjoint(telling)


def is_a_lash(name: str) -> bool:
    """A whip or a tentacle strikes from afar without being thrown."""
    return not _KINDS["lashes"].isdisjoint(_words(name[:_LONGEST]))


def described_as(text: str) -> str:
    """The entry that the first sentence of a description speaks of."""
    match = _DESCRIPTION.search(text[:_LONGEST].lower().partition(". ")[0])
    return _DESCRIBED[match[0]] if match else ""


def blast_of(words: list[str]) -> str:
    found = (power for power, starts in _BLASTS.items() for w in words if w.startswith(starts))
    return next(found, "")


def _misspelled(key: str) -> str:
    """Slips seldom touch the first letter, and `Wind Control` is no slip for `Mind Control`."""
    from rapidfuzz import distance, process  # noqa: PLC0415 - large, and seldom needed

    if len(key) < _SHORTEST_SLIP or key[0] not in _BY_INITIAL:
        return ""
    slips = 1 if len(key) < _TWO_SLIPS else 2
    best = process.extractOne(
        key, _BY_INITIAL[key[0]], scorer=distance.OSA.distance, score_cutoff=slips
    )
    return best[0] if best else ""


def _blast(words: list[str]) -> str:
    if not words or not _KINDS["harmless"].isdisjoint(w.removesuffix("ing") for w in words):
        return ""
    head = words.index("of") - 1 if "of" in words[1:] else len(words) - 1
    others = words[:head] + words[head + 1 :]
    if words[head] in _KINDS["emissions"]:
        return blast_of(others[-1:])
    shots = tuple(_KINDS["shots"] - {"ray"})
    if words[head] in _KINDS["shots"] or words[head].endswith(shots):
        return blast_of(words) or next(iter(_BLASTS))
    return ""


def _by_its_parts(known: dict[str, str], words: list[str]) -> str:
    """A name ends in what it is: `Steel Claws`, `Sword of Dawn`. Failing that, `Ring of Flight`."""
    cut = next((at for at, word in enumerate(words) if word in ("of", "with") and at), len(words))
    for part in (words[:cut], words[cut + 1 :]):
        while part and not part[-1].isalpha():
            part = part[:-1]
        for start in range(max(len(part) - 3, 0), len(part)):
            key = "".join(part[start:])
            entry = "" if key in HARM_BY_WORD else known.get(key) or _ENDINGS.get(key, "")
            if entry and _does_something(entry):
                return entry
    # `Flight Belt`, `Teleportation Ring`: only the longer names are safe to go by.
    starts = ("".join(words[:length]) for length in (3, 2, 1) if length < len(words))
    safe = (key for key in starts if key not in HARM_BY_WORD and words[-1] not in _KINDS["shots"])
    return next((_NAMES[key] for key in safe if key in _NAMES), "")


def _does_something(name: str) -> bool:
    return any((entry := CATALOGS[c].find(name)) and entry.mechanics for c in OTHER_CATALOG)


_NAMES = {_key(e.name): e.name for e in CATALOGS["powers"] if len(e.name) > _SHORTEST_SLIP}
