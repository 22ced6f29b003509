"""Who reads which part of a character's story."""

from collections.abc import Mapping
from typing import Any

from campaigns.seats import Seat
from characters.access import keeps, may_read_sheet
from characters.models import Character

DOSSIER_FIELDS = (
    "civilian_name",
    "secret_identity",
    "identity_shared",
    "biography",
    "private_notes",
    "judge_notes",
)
TEXT_LENGTH = 20_000


def whole_story(character: Character) -> dict[str, Any]:
    return {field: getattr(character.dossier, field) for field in DOSSIER_FIELDS}


def public_story(story: Mapping[str, Any]) -> dict[str, Any]:
    """What anyone who can read the sheet is told."""
    told = ["secret_identity", "biography"]
    if story["identity_shared"] or not story["secret_identity"]:
        told.append("civilian_name")
    return {field: story[field] for field in told}


def story_for(seat: Seat, character: Character) -> dict[str, Any]:
    """A field that the seat may not read is left out."""
    if not may_read_sheet(seat, character):
        return {}
    story = whole_story(character)
    if seat.is_guest:
        story["identity_shared"] = False
    if seat.borrowed:
        story["private_notes"] = ""
    if not keeps(seat, character):
        return public_story(story)
    if not seat.is_judge:
        del story["judge_notes"]
    return story
