from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import who_of
from characters.downtime.events import CareChanged


def set_care(*, seat: Seat, character_id: UUID, under_care: bool) -> None:
    with changing(seat, character_id) as (draft, character):
        if character.vitals.under_care != under_care:
            character.vitals.under_care = under_care
            draft.report(CareChanged(who_of(character), under_care))
