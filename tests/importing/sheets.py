"""An invented heroine, in the layouts that people's sheets come in."""

from characters.importing.documents import preview_of
from characters.importing.files import read_file

SCORES = [20, 30, 6, 40, 10, 10, 4]
LABELS = ["Fighting", "Agility", "Strength", "Endurance", "Reason", "Intuition", "Psyche"]
NAMES = ["Excellent", "Remarkable", "Typical", "Incredible", "Good", "Good", "Poor"]
CODES = ["Ex", "Rm", "Ty", "In", "Gd", "Gd", "Pr"]
OTHER_CODES = ["Ex", "Re", "Ty", "In", "Go", "Go", "Po"]
LONG_CODES = ["Exc", "Rem", "Typ", "Inc", "Gd", "Gd", "Pr"]
BOOK = ["Ftg", "Agy", "Str", "End", "Rsn", "Int", "Psc"]


def lines(pattern, between="\n"):
    columns = zip(LABELS, NAMES, CODES, LONG_CODES, BOOK, SCORES, strict=True)
    return between.join(
        pattern.format(label=label, L=label[0], name=name, code=code, long=long, book=book, n=n)
        for label, name, code, long, book, n in columns
    )


ABILITIES = lines("{L}: {code} ({n})")
VILLAIN = f"""Slagheap
{ABILITIES}
Health: 96
Karma: 24
Resources: Pr
Popularity: -20

Known Powers:
Body Armor: Good
Plasma Beam: Fires it for Remarkable damage.

Talents: Martial Arts A, E
"""


def read(source):
    data = source.encode() if isinstance(source, str) else source
    return [preview_of(reading) for reading in read_file(data).readings]


def one(source):
    (character,) = read(source)
    return character


def scores(character):
    return list(character["abilities"].values())


def names(entries):
    return [entry["name"] for entry in entries]


def ranks(character):
    return {power["name"]: power["number"] for power in character["powers"]}


def warns(character, words):
    return any(words in warning for warning in character["warnings"])


def abilities(shape, labels=LABELS):
    return {a.lower(): shape(r, n) for a, r, n in zip(labels, NAMES, SCORES, strict=True)}


TOTALS = "Resources: Ty\nPopularity: 0"


def sheet(name, *powers, gear=""):
    lists = "\n".join(["Powers:", *powers, *(["Equipment:", gear] if gear else [])])
    return f"{name}\n{ABILITIES}\n{TOTALS}\n{lists}\n\n"


GANG = (
    sheet("Ash", "Quibble: Good", "Zorp: Remarkable")
    + sheet("Birch", "Zorp: Amazing", "Body Armor: Remarkable")
    + sheet("Cedar", "ZORP", gear="Rifle")
)
