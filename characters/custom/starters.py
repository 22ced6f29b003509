"""What the composer offers to add: every kind of part, and some that come ready made."""

from dataclasses import dataclass
from typing import Any

from characters.custom.effects import EFFECT_FORMS, RESULT_FORMS
from rules.mechanics import (
    Aim,
    Ask,
    Flag,
    Give,
    Has,
    Lasts,
    Mend,
    PowerRoll,
    Rerank,
    State,
    Tag,
    Use,
    WayOut,
)
from rules.stats import Stat


@dataclass(frozen=True)
class Starter:
    key: str
    title: str
    example: str
    part: Any


@dataclass(frozen=True)
class Menu:
    common: list[Starter]
    rest: list[Starter]

    def find(self, key: str) -> Starter | None:
        return next((each for each in (*self.common, *self.rest) if each.key == key), None)


def _swayed(name: str, flag: Flag) -> Give:
    return Give(State(name, (Has(flag),), kept_up=True, way_out=WayOut.RESIST))


_BLINDED = State("Blinded", columns=-4, lasts=Lasts.TURNS)
_HELD = State("Ensnared", (Has(Flag.HELD),), way_out=WayOut.ESCAPE)
_BOOSTED = State("Boosted", (Rerank(columns=1, moves_health=True),), lasts=Lasts.TURNS)
_READY_MADE = [
    Starter(
        "condition",
        "A condition on a foe",
        "Ensnares. Other kinds has ones that blind, frighten or control.",
        Use((Give(_HELD),), resisted_by=Stat.AGILITY),
    ),
    Starter(
        "blind",
        "A condition: blinded",
        "A flash, a spray, a blindfold.",
        Use((Give(_BLINDED),), tags=(Tag.SENSORY,), resisted_by=Stat.RESISTANCE),
    ),
    Starter(
        "frighten",
        "A condition: afraid",
        "They will not attack, and may flee.",
        Use((_swayed("Afraid", Flag.AFRAID),), tags=(Tag.EMOTION,), resisted_by=Stat.AWARENESS),
    ),
    Starter(
        "control",
        "A condition: controlled",
        "They fight for you.",
        Use(
            (_swayed("Controlled", Flag.CONTROLLED),),
            tags=(Tag.MENTAL,),
            resisted_by=Stat.WILLPOWER,
        ),
    ),
    Starter(
        "help",
        "Help for a friend",
        "A boost, a shield, a gift of flight.",
        Use((Give(_BOOSTED),), aim=Aim.SELF_OR_FRIEND),
    ),
    Starter(
        "cure",
        "Healing someone",
        "By touch, or from afar.",
        Use((Mend(daily=True),), aim=Aim.FRIEND, range=0),
    ),
    Starter(
        "sense",
        "Finding things out",
        "You roll, and the Judge answers in private.",
        Use((Ask(),), aim=Aim.SELF, roll=PowerRoll()),
    ),
]
_MECHANICS, _RESULTS = (
    [Starter(key, form.title, form.example, form.blank) for key, form in forms.items()]
    for forms in (EFFECT_FORMS, RESULT_FORMS)
)


def _menu(starters: list[Starter], *common: str) -> Menu:
    by_key = {starter.key: starter for starter in starters}
    return Menu([by_key.pop(key) for key in common], sorted(by_key.values(), key=lambda s: s.title))


FOR_AN_ENTRY = _menu(
    [*_MECHANICS, *_READY_MADE],
    *("attack", "protection", "toggle", "condition", "help", "cure", "sense", "movement"),
    *("shift", "ward", "limit"),
)
FOR_A_STATE = _menu(
    _MECHANICS,
    "flag",
    "rank",
    "protection",
    "exposure",
    "immunity",
    "movement",
    "attack",
    "trigger",
)
FOR_A_USE = _menu(_RESULTS, "state", "damage", "stun", "heal", "fill", "ask")
