from typing import Any
from uuid import UUID

import msgspec

from combat.models import Encounter
from rules.combat.actions import Action
from rules.combat.play import Answer, Question


class Pending(msgspec.Struct, frozen=True, kw_only=True):
    """An action in flight, with all that is needed to run it again as far as it got."""

    group: UUID
    action: Action
    by_judge: bool
    dice: dict[str, int] = {}
    answers: dict[str, Answer] = {}
    karma_taken: dict[UUID, int] = {}

    question_id: UUID | None = None
    question: Question | None = None
    so_far: list[dict[str, Any]] = []
    public_so_far: list[dict[str, Any]] = []


def pending_of(encounter: Encounter) -> Pending | None:
    return msgspec.convert(encounter.pending, Pending | None)
