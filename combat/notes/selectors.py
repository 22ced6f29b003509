from collections.abc import Callable
from typing import Any

from campaigns.seats import Seat
from combat.models import Encounter

SCENE_FINDERS: list[Callable[[Seat, Encounter], dict[str, Any] | None]] = []
"""Each gives the scene that a fight belongs to: its `url`, a `template`, and what that needs."""


def scene_around(seat: Seat, encounter: Encounter) -> dict[str, Any] | None:
    return next(filter(None, (find(seat, encounter) for find in SCENE_FINDERS)), None)
