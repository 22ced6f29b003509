"""Allowed stunts, as the engine takes them."""

from collections.abc import Iterable
from uuid import UUID

from characters.models import Character
from characters.stunts.models import Stunt
from rules.combat.state import KnownStunt


def known_stunts(characters: Iterable[Character]) -> dict[UUID, tuple[KnownStunt, ...]]:
    rows = Stunt.objects.filter(character__in=characters, present=True, allowed=True, dropped=False)
    known: dict[UUID, tuple[KnownStunt, ...]] = {}
    for row in rows.order_by("created_at"):
        stunt = KnownStunt(row.power_id, row.name, row.attempts)
        known[row.character_id] = (*known.get(row.character_id, ()), stunt)
    return known
