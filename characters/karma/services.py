from uuid import UUID

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import who_of
from characters.events import KarmaAdjusted
from characters.karma.ledger import post

MAX_AWARD = 1_000_000


def adjust_karma(*, seat: Seat, character_id: UUID, amount: int, reason: str = "") -> None:
    """A loss stops at 0."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        amount = max(amount, -character.karma.balance)
        if not amount:
            raise Refusal("That would change nothing.", field="amount")
        post(draft, character.karma, amount, reason or "From the Judge")
        draft.report(KarmaAdjusted(who_of(character), amount, reason))
