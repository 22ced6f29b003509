"""A character with too much of everything, to see that paper loses none of it."""

from itertools import islice

from campaigns.api.support import valid
from characters.api.shapes import NewCharacter, build_from
from characters.services import create_character
from rules.catalogs import CONTACTS, GEAR, POWERS, QUIRKS, TALENTS, WEAKNESSES
from rules.stats import ABILITIES

LONG_NAME = "Her Serene Magnificence the Unabridged Countess of Everything and Its Suburbs"
UNBROKEN = "W" * 80


def make_giant(seat, *, name=LONG_NAME, kind="hero"):
    def some(catalog, step, **fields):
        return [{"name": entry.name, **fields} for entry in islice(catalog, 0, None, step)]

    sheet = {
        "name": name,
        "origin": UNBROKEN,
        "abilities": dict(zip(ABILITIES, (75, 5000, 150, 1000, 0, 30, 500), strict=True)),
        "secondaries": {"off": 100, "def": 50, "upr": 200, "lwr": 100, "sec": -20},
        "hyperkinetic": {"strength": "Being interrupted"},
        "powers": [
            *some(POWERS, 6, number=40),
            {"name": UNBROKEN, "number": 3000, "note": "And so on. " * 60},
            {"name": "Force Blast", "number": 20, "conditional": "hyperexhaustive"},
        ],
        "talents": some(TALENTS, 9),
        "gear": some(GEAR, 9),
        "quirks": some(QUIRKS, 16),
        "contacts": some(CONTACTS, 8, person="Aunt Philippa"),
        "weaknesses": some(WEAKNESSES, 4),
        "forms": [
            {
                "name": "The Dowager Engine",
                "abilities": {"strength": 500},
                "powers": [{"name": "Claws", "number": 75}],
            }
        ],
    }
    story = {
        "civilian_name": UNBROKEN,
        "biography": "# Early years\n\n" + ("A great deal happened. " * 25 + "\n\n") * 6 + "Finis.",
    }
    build = build_from(valid(NewCharacter, sheet))
    return create_character(seat=seat, name=name, kind=kind, build=build, story=story)
