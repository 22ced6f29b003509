from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import body_of, store_vitals
from rules.editions import Edition
from rules.events import Event, Who
from rules.harm.prices import charges_spent, refill


class Refilled(Event, frozen=True, tag="character.refilled"):
    who: Who
    item: str

    def for_players(self) -> Event | None:
        return None if self.who.veiled else Refilled(self.who.public(), self.item)


@describes(Refilled)
def _refilled(event: Refilled, edition: Edition) -> Line:
    return Line("{}’s {} is refilled.", (Name(event.who.name), event.item))


def refill_item(*, seat: Seat, character_id: UUID, item: str) -> None:
    """`item` is an id or a name. The limit bought ranks, so only the Judge may waive it."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        body = body_of(character)
        wanted = item.casefold()
        owned = (i for i in body.profile.build.items() if wanted in (i.id, i.name.casefold()))
        spent = next((each for each in owned if charges_spent(body, each.id)), None)
        if spent is None:
            raise Refusal("That has no spent uses to give back.", field="item")
        refill(body, spent.id)
        store_vitals(character.vitals, body.vitals)
        draft.report(Refilled(body.who, spent.name))
