from dataclasses import dataclass

from django.db.models import QuerySet
from msgspec.structs import replace

from characters.bodies import build_of
from characters.models import Character
from characters.stunts.effects import effect_of, usual_stunts
from characters.stunts.models import Stunt
from rules.build import Power
from rules.descriptions import describe
from rules.editions import Edition
from rules.feats import Need
from rules.mechanics import Strike, Use
from rules.stunts import ATTEMPTS_TO_MASTER, stunt_need


def stunts_of(character: Character) -> QuerySet[Stunt]:
    return character.stunts.filter(present=True, dropped=False).order_by("created_at")


@dataclass(frozen=True)
class Progress:
    stunt: Stunt
    needed: Need
    """On the next try."""
    tries: list[tuple[Need, bool]]
    """What each of the ten needs, and whether it has been made."""
    effect: str = ""
    """Blank where what it achieves is the Judge's call."""


@dataclass(frozen=True)
class Suggestion:
    power: Power
    name: str
    effect: str


def _effect_text(power: Power, stunt: str, edition: Edition) -> str:
    effect = effect_of(power, stunt)
    if not isinstance(effect, Strike | Use):
        return ""
    return describe(replace(effect, name="", stunt=False), number=power.number, edition=edition)


def effect_text(stunt: Stunt, edition: Edition) -> str:
    powers = (p for p in build_of(stunt.character).all_powers() if p.id == stunt.power_id)
    return next((_effect_text(power, stunt.name, edition) for power in powers), "")


def suggestions_for(character: Character, edition: Edition) -> list[Suggestion]:
    """Each power's usual stunts that are not yet on the sheet."""
    begun = {(stunt.power_id, stunt.name.casefold()) for stunt in stunts_of(character)}
    powers = build_of(character).all_powers()
    begun |= {(power.id, name.casefold()) for power in powers for name in power.stunts}
    return [
        Suggestion(power, name, _effect_text(power, name, edition))
        for power in powers
        for name in usual_stunts(power)
        if (power.id, name.casefold()) not in begun
    ]


def progress_of(stunt: Stunt, edition: Edition) -> Progress:
    tries = range(1, ATTEMPTS_TO_MASTER + 1)
    return Progress(
        stunt,
        stunt_need(stunt.attempts + 1, edition),
        [(stunt_need(number, edition), number <= stunt.attempts) for number in tries],
        effect_text(stunt, edition),
    )
