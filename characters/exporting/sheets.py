"""What an export holds of a character: no more than its reader may see."""

from dataclasses import dataclass
from typing import Any

from campaigns.errors import Forbidden
from campaigns.seats import Seat
from characters.access import may_read_sheet
from characters.bodies import build_of
from characters.models import Character
from characters.selectors import roster
from characters.story.selectors import story_for
from rules.build import Build


@dataclass(frozen=True)
class Sheet:
    name: str
    build: Build
    karma: int
    facts: dict[str, Any]
    """Kind, story and the like, by their names in the API."""


def sheet_for(seat: Seat, character: Character) -> Sheet:
    if not may_read_sheet(seat, character):
        raise Forbidden("The heroes know only this character’s name.")
    facts = {"kind": character.kind} | story_for(seat, character)
    if seat.is_judge and character.is_npc:
        facts["unique"] = character.unique
    return Sheet(character.name, build_of(character), character.karma.balance, facts)


def sheets_for(seat: Seat) -> list[Sheet]:
    characters = roster(seat).select_related("dossier")
    return [sheet_for(seat, c) for c in characters if may_read_sheet(seat, c)]
