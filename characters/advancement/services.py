"""Buying an advancement, at once or with the Judge's approval."""

from uuid import UUID

import msgspec
from django.http import Http404

from campaigns.errors import Refusal, Stale
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.advancement.events import Advanced, Step
from characters.advancement.models import AdvancementRequest
from characters.advancement.selectors import (
    Bill,
    bill_for,
    bill_of,
    needs_approval,
    open_requests,
    terms_of,
)
from characters.bodies import plain, store_played, who_of
from characters.editing.sections import MAX_ITEMS
from characters.karma.accounts import tracked_standing
from characters.karma.ledger import post
from characters.models import Character
from characters.notices.services import notify
from rules.growth import Plan

MOST_WAITING = 200


def advance(
    *, seat: Seat, character_id: UUID, plan: Plan, price: int | None = None
) -> AdvancementRequest | None:
    """`price` is the one that was shown. Gives the request, where the Judge must approve."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        bill = _checked(character, bill_for(character, plan), price)
        if not needs_approval(seat):
            _buy(draft, character, bill)
            return None
        text, price = bill.quote.text, bill.quote.price
        if open_requests().filter(character=character, text=text).exists():
            raise Refusal("That is already waiting for the Judge.")
        if open_requests().filter(character=character).count() >= MOST_WAITING:
            raise Refusal(f"{MOST_WAITING} requests are waiting for the Judge already.")
        draft.report(Advanced(who_of(character), Step.ASKED, text, price))
        request = AdvancementRequest(character=character, plan=plain(plan), text=text, price=price)
        return draft.create(request)


def _checked(character: Character, bill: Bill, shown: int | None) -> Bill:
    price, build = bill.quote.price, bill.quote.build
    if shown not in (None, price):
        raise Stale(f"The price is now {price} Karma, not {shown}. Nothing was bought.")
    if bill.short:
        raise Refusal(
            f"That takes {price} Karma. {character} has {price - bill.short}, "
            "counting the advancement pool."
        )
    if max(map(len, (build.powers, build.talents, build.contacts))) > MAX_ITEMS:
        raise Refusal(f"A sheet holds {MAX_ITEMS} of those at most.")
    return bill


def _buy(draft: Draft, character: Character, bill: Bill) -> None:
    standing, quoted = tracked_standing(draft, character), bill.quote
    post(draft, standing.savings, -bill.from_savings, f"Advanced: {quoted.text}")
    post(draft, character.karma, -bill.from_own, f"Advanced: {quoted.text}")
    store_played(character, quoted.build, draft.campaign.edition)
    draft.report(Advanced(who_of(character), Step.BOUGHT, quoted.text, quoted.price))


def _settle(draft: Draft, character: Character, request_id: UUID) -> AdvancementRequest:
    request = open_requests().filter(character=character, pk=request_id).first()
    if request is None:
        raise Http404
    request = draft.track(request)
    request.settled = True
    return request


def decide_advancement(
    *, seat: Seat, character_id: UUID, request_id: UUID, approve: bool, price: int | None = None
) -> None:
    """Charges the price of the day, or the one agreed to if that is lower.

    Letting it go for less than it costs takes `price`, to show that the Judge means to.
    """
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        request = _settle(draft, character, request_id)
        terms = terms_of(request, character)
        if not approve:
            draft.report(Advanced(who_of(character), Step.REFUSED, request.text, request.price))
            told = f"The Judge turned down {character}’s advancement: {request}."
            notify(draft, character, f"{told} {terms.change}".strip())
            return
        if terms.quote is None:
            raise Stale(f"{terms.change} Turn it down.")
        if terms.dearer and price != terms.price:
            raise Stale(
                f"{terms.change} Allow it for {terms.price}, or turn it down to be asked again."
            )
        bill = bill_of(character, msgspec.structs.replace(terms.quote, price=terms.price))
        _buy(draft, character, _checked(character, bill, None))


def withdraw_advancement(*, seat: Seat, character_id: UUID, request_id: UUID) -> None:
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        request = _settle(draft, character, request_id)
        draft.report(Advanced(who_of(character), Step.WITHDRAWN, request.text, request.price))
