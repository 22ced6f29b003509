"""Settling a finished fight's Karma."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, describes
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.karma.awards import Award, hand_out
from combat.access import encounter_for
from rules.combat.state import Phase
from rules.editions import Edition
from rules.events import Event


class FightAwarded(Event, frozen=True, tag="encounter.awarded"):
    name: str


@describes(FightAwarded)
def _awarded(event: FightAwarded, edition: Edition) -> Line:
    return Line("Karma is settled for {}.", (event.name,))


def confirm_awards(*, seat: Seat, encounter_id: UUID, awards: Sequence[Award]) -> None:
    """Once a fight, in one entry. An empty list settles it with no Karma."""
    seat.require_judge()
    with writing(seat) as draft:
        encounter = draft.track(encounter_for(seat, encounter_id))
        if encounter.phase != Phase.OVER:
            raise Refusal("End the fight first.")
        if encounter.awarded:
            raise Refusal("This fight’s Karma is already settled. Undo that to change it.")
        encounter.awarded = True
        draft.announce(FightAwarded(encounter.name))
        for award in awards:
            hand_out(draft, award)
