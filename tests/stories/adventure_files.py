"""An adventure file, for the tests that need one."""

import json
from base64 import b64encode

from stories.adventure_file.reading import read_adventure_file
from stories.adventure_file.services import import_adventure
from tests.combat.maps import a_picture

ABILITIES = dict.fromkeys(
    ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"], 10
)


def heist():
    """By hand, with one of everything."""
    return {
        "format": "uhweb-adventure",
        "version": 1,
        "name": "The Heist",
        "summary": "@Zoë robs @The Mint for @The Ring.",
        "npcs": [
            {
                "key": "zoe",
                "name": "Zoë",
                "unique": True,
                "villain": True,
                "karma": 7,
                "abilities": ABILITIES,
                "secondaries": {"off": 30},
                "powers": [{"name": "Flight", "number": 20}],
                "stunts": [{"name": "Loop", "power": "Flight", "attempts": 4}],
                "emblem": {"icon": "owl", "colors": "noir"},
                "portrait": "art",
                "judge_notes": "Afraid of @The Ring.",
            },
            {"key": "goon", "name": "Goon", "abilities": ABILITIES},
        ],
        "world": [
            {"key": "mint", "kind": "place", "name": "The Mint", "text": "Old.", "picture": "art"},
            {"key": "ring", "kind": "organization", "name": "The Ring", "secret_text": "Bankers."},
        ],
        "notes": [{"key": "plan", "kind": "handout", "title": "The plan", "picture": "art"}],
        "encounters": [
            {
                "key": "vault",
                "name": "The vault",
                "notes": "They run at dawn.",
                "crime": "robbery",
                "procedure": {"declaring": True},
                "map": {"columns": 4, "rows": 3, "ruler": True, "picture": "art"}
                | {"marks": [{"at": "A1-B1", "label": "Moat", "terrain": "water"}]},
                "heroes_at": ["A3"],
                "combatants": [
                    {"npc": "zoe", "alias": "A shape", "at": {"x": 2.25, "y": 1, "height": 3}},
                    {
                        "npc": "goon",
                        "count": 2,
                        "at": "C1",
                        "group": "gang",
                        "habits": {"attacks": 2},
                    },
                    {"npc": "goon", "key": "lou", "at": "D1", "group": "gang"}
                    | {"difference": {"name": "Lou", "health": 5, "gear": ["Knife"]}},
                    {"npc": "goon", "key": "late", "hidden": True, "side": "heroes"},
                ],
                "crowds": [
                    {"name": "Clerk", "count": 3, "at": "B2", "plight": {"stat": "agility"}}
                ],
                "things": [
                    {"kind": "Van", "name": "Getaway", "at": "D1", "driver": "lou"},
                    {"name": "Gate", "material": "steel", "pounds": 900, "at": "B1"},
                ],
                "hazards": [{"key": "fire", "kind": "Fire", "areas": "C2-D3", "hidden": True}],
                "countdowns": [
                    {
                        "name": "Fuse",
                        "turns": 3,
                        "stat": "reason",
                        "reveals": ["fire", "late", "next"],
                    },
                    {"key": "next", "name": "Roof", "turns": 9, "secret": True, "damage": 30},
                ],
            }
        ],
        "scenes": [
            {"name": "Before"},
            {
                "name": "The job",
                "read_aloud": "Midnight at @The Mint.",
                "notes": "After @Before, <script> @Zoë waits.",
                "place": "mint",
                "cast": ["zoe", "goon"],
                "encounter": "vault",
                "cues": [
                    {
                        "kind": "call",
                        "stat": "psyche",
                        "intensity": "Rm",
                        "shift": -1,
                        "secret": True,
                    },
                    {"kind": "handout", "note": "plan"},
                    {"kind": "clue", "title": "A glove", "text": "Marked @The Ring."},
                    {"kind": "countdown", "name": "Alarm", "turns": 2, "starts": "Smoke"},
                    {
                        "kind": "scheme",
                        "name": "Fence it",
                        "stat": "reason",
                        "reveals": ["plan", "vault"],
                    },
                    {"kind": "award", "deed": "stop_robbery", "popularity": 1},
                ],
            },
        ],
        "pictures": {"art": b64encode(a_picture().read()).decode()},
    }


def bring_in(seat, file, **options):
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    return import_adventure(seat=seat, given=read_adventure_file(data), **options)
