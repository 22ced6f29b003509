"""A hero with all that the classic edition lacks, and a way to change a campaign's edition."""

from campaigns.services import change_settings
from tests.characters.sheets import FULL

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
