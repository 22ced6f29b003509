from dataclasses import dataclass
from uuid import UUID

from characters.karma.accounts import reach_of
from characters.models import Character
from characters.rolls.odds import KarmaChoice, karma_choice
from characters.rolls.services import open_roll_of


@dataclass(frozen=True)
class KarmaQuestion:
    roll_id: UUID
    character_id: UUID
    name: str
    choice: KarmaChoice


def karma_question(character: Character) -> KarmaQuestion | None:
    """For whoever controls the character: the roll that is waiting for Karma, if any."""
    waiting = open_roll_of(character)
    if waiting is None:
        return None
    reach = reach_of(character)
    choice = karma_choice(waiting.roll, waiting.offers(reach.total), own=reach.own)
    return KarmaQuestion(waiting.id, character.pk, character.name, choice)
