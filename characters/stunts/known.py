"""Allowed stunts, as the engine takes them."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.journal.writing import Draft
from characters.bodies import who_of
from characters.models import Character
from characters.stunts.events import Step, StuntChanged
from characters.stunts.models import Stunt
from rules.combat.state import KnownStunt


def known_stunts(characters: Iterable[Character]) -> dict[UUID, tuple[KnownStunt, ...]]:
    rows = Stunt.objects.filter(character__in=characters, present=True, allowed=True, dropped=False)
    known: dict[UUID, tuple[KnownStunt, ...]] = {}
    for row in rows.order_by("created_at"):
        stunt = KnownStunt(row.power_id, row.name, row.attempts)
        known[row.character_id] = (*known.get(row.character_id, ()), stunt)
    return known


def count_try(draft: Draft, character: Character, power_id: str, name: str) -> None:
    """For a try made in a fight, which has told of it and charged for it."""
    rows = character.stunts.filter(present=True, allowed=True, dropped=False)
    stunt = draft.track(rows.filter(power_id=power_id, name=name).earliest("created_at"))
    stunt.attempts += 1
    if stunt.mastered:
        draft.report(StuntChanged(who_of(character), Step.MASTERED, name, stunt.power_name))
