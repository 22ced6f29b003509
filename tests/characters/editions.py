"""A hero with all that the classic edition lacks, and a way to change a campaign's edition."""

import re

from campaigns.services import change_settings
from tests.characters.sheets import FULL

LACKING = re.compile(
    r"halves|(?:every|each|one|a) half\b(?! (?:of|an?) )|quirk|hyperex|hyperkin|rank conditional"
    r"|Hypex|\bHK-|burn.?out|burned out|\bsurg(?:e|ing)|Shift [ABC]\b|negative.health|mental.health"
    r"|mental damage|\b(?:Negative|Mental) \d|Dodges a turn|Needs a talent|I lack it"
    r"|\((?:off|def|dex|bal|upr|lwr|res|sta|log|mem|alt|awr|will|pre|mat|cash|pri|sec)\)"
    r"|\((?:offense|defense|dexterity|balance|upper|lower|resistance|stamina|logic|memory"
    r"|alertness|awareness|willpower|presence|materials|\w+ identity)\)"
    r"|\bHums\b|Quick Learning|Sirens|\bAnger\b",
    re.IGNORECASE,
)

ADJUSTS = [
    {"kind": "total", "total": "health", "amount": 7},
    {"kind": "total", "total": "karma", "amount": 9},
]
LADEN = FULL | {
    "secondaries": {"off": 30, "def": 10, "cash": 4, "pri": 15, "sec": -5},
    "powers": [
        *FULL["powers"],
        {
            "name": "Growth",
            "number": 20,
            "conditional": "hyperkinetic",
            "stimulus": "Sirens",
            "limitations": [{"name": "Hyperexhaustive"}, {"name": "Day Only"}],
        },
        {
            "name": "Iron Will",
            "number": 10,
            "mechanics": [{"kind": "total", "total": "mental_health", "columns": 1}],
        },
    ],
    "talents": [*FULL["talents"], {"name": "Acrobatics"}, {"name": "Stamina"}],
    "quirks": [{"name": "Hums", "points": -1, "mechanics": ADJUSTS}, {"name": "Quick Learning"}],
    "forms": [
        {
            "name": "Dreadnought",
            "abilities": {"strength": 75},
            "secondaries": {"upr": 100, "lwr": 50},
            "powers": [{"name": "Flight", "number": 10, "conditional": "hyperexhaustive"}],
        }
    ],
}


def switch(edition, judge, *others):
    change_settings(seat=judge, edition=edition)
    for seat in (judge, *others):
        seat.campaign.refresh_from_db()
