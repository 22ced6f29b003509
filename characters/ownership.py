"""Who plays which character."""

from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.access import changing, character_for
from characters.bodies import who_of
from characters.events import Milestone, RosterChanged
from rules.editions import Edition
from rules.events import Event, Who


class Claimed(Event, frozen=True, tag="character.claimed"):
    who: Who
    player: str


@describes(Claimed)
def _claimed(event: Claimed, edition: Edition) -> Line:
    return Line("{} now plays {}.", (event.player, Name(event.who.name)))


def set_offered(*, seat: Seat, character_id: UUID, offered: bool) -> None:
    """Offers a ready-made hero to whoever claims it first."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        if character.is_npc or character.owner_id is not None:
            raise Refusal("Only a hero with no player can be offered.")
        if character.offered != offered:
            character.offered = offered
            milestone = Milestone.OFFERED if offered else Milestone.WITHDRAWN
            draft.report(RosterChanged(who_of(character), milestone))


def claim(*, seat: Seat, character_id: UUID) -> None:
    with writing(seat) as draft:
        character = draft.track(character_for(seat, character_id))
        if not character.offered or character.archived:
            raise Refusal(f"{character.name} is not free to claim.")
        character.owner, character.offered = seat.user, False
        draft.announce(Claimed(who_of(character), seat.user.username))
