from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import who_of
from rules.editions import Edition
from rules.events import Event, Who


class Attended(Event, frozen=True, tag="character.attended"):
    who: Who
    here: bool


@describes(Attended)
def _attended(event: Attended, edition: Edition) -> Line:
    pattern = "{} is here tonight." if event.here else "{} is away tonight."
    return Line(pattern, (Name(event.who.name),))


def set_here_tonight(*, seat: Seat, character_id: UUID, here: bool) -> None:
    with changing(seat, character_id) as (draft, character):
        if character.is_npc:
            raise Refusal("Only a hero can be here or away.")
        if character.here_tonight != here:
            character.here_tonight = here
            draft.announce(Attended(who_of(character), here))
            draft.entry.routine = True
