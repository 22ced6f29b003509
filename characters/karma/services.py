from uuid import UUID

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.events import KarmaAdjusted
from characters.karma.accounts import lose, tracked_standing
from characters.karma.events import Awarded, KarmaKept, Share, Step
from characters.karma.ledger import post, transfer

MAX_AWARD = 1_000_000


def adjust_karma(*, seat: Seat, character_id: UUID, amount: int, reason: str = "") -> None:
    """A loss comes from own Karma, then from the team's pool, and stops at 0."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        who, noted, pooled = who_of(character), reason or "From the Judge", 0
        if amount > 0:
            post(draft, character.karma, amount, noted)
        else:
            own, pooled = lose(draft, character, -amount, noted)
            amount = -own
        if pooled:
            draft.report(Awarded(noted, (Share(who, amount, pooled),)))
        elif amount:
            draft.report(KarmaAdjusted(who, amount, reason))
        else:
            raise Refusal("That would change nothing.", field="amount")


def set_aside(*, seat: Seat, character_id: UUID, amount: int) -> None:
    """Into the advancement pool. Nothing but an advancement or an undo takes it out again."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        savings = tracked_standing(draft, character).savings
        transfer(draft, character.karma, savings, amount, "Set aside for advancement", "Set aside")
        draft.report(KarmaKept(who_of(character), Step.SAVED, amount=amount))


def set_villain(*, seat: Seat, character_id: UUID, villain: bool) -> None:
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        standing = tracked_standing(draft, character)
        if standing.villain != villain:
            standing.villain = villain
            step = Step.TURNED_VILLAIN if villain else Step.TURNED_HERO
            draft.report(KarmaKept(who_of(character), step))
