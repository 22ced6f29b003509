"""Reads a list of harms: `physical and energy attacks`, `Cold, Fire, and Disease`."""

import re
from typing import NamedTuple

from characters.importing.figures import ENERGY, Stop
from rules.attack_forms import PHYSICAL_DAMAGE, DamageClass
from rules.datafiles import read_toml
from rules.mechanics import Tag

OTHER_NAMES: dict[str, dict[str, list[str]]] = read_toml("other_names.toml")
HARM_BY_WORD = {
    word: harm for harm, words in OTHER_NAMES["harms"].items() for word in (harm, *words)
}
_CLASSES = {kind.value: (kind,) for kind in DamageClass} | {
    "physical": PHYSICAL_DAMAGE,
    "everything": PHYSICAL_DAMAGE + ENERGY,
}
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "and or both all any most only the of forms form types type kinds attacks attack damage "
        "harm based weapons effects extreme extremes normal alike vs versus against from to",
    )
)
_WORD = re.compile(r"[ ,/&+(-]{0,4}([a-z]{1,15})\b(?:(?<=vs)\.)?", re.IGNORECASE)
_A_FIELD = re.compile(
    r"(?:force|energy)[ -](?:field|screen|shield|wall|bubble|barrier)", re.IGNORECASE
)
_OPPOSING = frozenset(("vs", "versus", "against", "from", "to"))
_MOST_WORDS = 40


class Harms(NamedTuple):
    names: tuple[str, ...]
    """Keys of the `harms` table."""
    end: int

    def stop(self, amount: int | None = None) -> Stop:
        against = (kind for name in self.names for kind in _CLASSES.get(name, ()))
        hazards = (Tag(name) for name in self.names if name not in _CLASSES)
        return Stop(amount, tuple(dict.fromkeys(against)), tuple(hazards))


def harms_at(text: str, start: int = 0, end: int | None = None) -> Harms:
    """As far as the words are harms, or the small words between them."""
    names: list[str] = []
    end, at, everything = len(text) if end is None else end, start, False
    opposed, last = False, ""
    for _ in range(_MOST_WORDS):
        match = _WORD.match(text, at, end)
        word = match[1].lower() if match else ""
        if match is None or not (word in HARM_BY_WORD or word in _FILLERS):
            break
        if _A_FIELD.match(text, match.start(1)):
            break
        harm = HARM_BY_WORD.get(word, "")
        # To guard against `blinding light` or `sonic energy` is not to stop all energy.
        narrowed = opposed and last and last not in _CLASSES and match[0] == f" {match[1]}"
        names += [harm] if harm and not (narrowed and harm == "energy") else []
        at, everything = match.end(), everything or word == "all"
        opposed, last = opposed or word in _OPPOSING, harm
    if everything and not names and not text[at:end][:2].strip(" .,;)"):
        names = ["everything"]
    return Harms(tuple(dict.fromkeys(names)), at if names else start)


def is_only_harms(text: str) -> bool:
    harms = harms_at(text)
    return bool(harms.names) and not text[harms.end :].strip(" .)")
