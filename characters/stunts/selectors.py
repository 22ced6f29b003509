from dataclasses import dataclass

from django.db.models import QuerySet

from characters.models import Character
from characters.stunts.models import Stunt
from rules.editions import Edition
from rules.feats import Need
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


def progress_of(stunt: Stunt, edition: Edition) -> Progress:
    tries = range(1, ATTEMPTS_TO_MASTER + 1)
    return Progress(
        stunt,
        stunt_need(stunt.attempts + 1, edition),
        [(stunt_need(number, edition), number <= stunt.attempts) for number in tries],
    )
