from uuid import UUID

from django.utils.text import Truncator

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.inquiries.events import InquiryAnswered
from characters.inquiries.models import QUESTION_LENGTH, Inquiry
from characters.inquiries.selectors import inquiry_for
from characters.models import Character
from rules.combat.power_events import Inquired

MOST_WAITING = 10
"""Unanswered questions, for each character."""


def question_in(event: Inquired) -> str:
    """Its player reads it back, so it names the target as players know them."""
    target = event.target
    about = f" on {target.public().name}" if target and not target.hidden else ""
    return f"{event.power}{about}" + (f": {event.question}" if event.question else "")


def open_inquiry(draft: Draft, character: Character, text: str) -> Inquiry | None:
    """For an entry that tells of the power's use. With no player, there is nobody to answer."""
    if character.owner_id is None:
        return None
    if character.inquiries.filter(present=True, answer="").count() >= MOST_WAITING:
        raise Refusal(f"{character} has {MOST_WAITING} questions waiting for the Judge already.")
    draft.uses(character)
    draft.refresh_players()
    question = Truncator(text).chars(QUESTION_LENGTH)
    return draft.create(Inquiry(character=character, question=question))


def answer_inquiry(*, seat: Seat, inquiry_id: UUID, answer: str) -> None:
    seat.require_judge()
    if not answer.strip():
        raise Refusal("Write an answer.", field="answer")
    with writing(seat) as draft:
        inquiry = draft.track(inquiry_for(seat, inquiry_id))
        if inquiry.answer:
            raise Refusal("That has been answered. Undo the answer to give another.")
        inquiry.answer = answer
        # An earlier answer may have been read, and then undone.
        Inquiry.objects.filter(pk=inquiry_id).update(read=False)
        draft.uses(inquiry)
        event = InquiryAnswered(inquiry.character.name, inquiry.question, answer)
        draft.announce(event, public=False)
        draft.refresh_players()


def put_away(*, seat: Seat, inquiry_id: UUID) -> None:
    """Reading is not a change to the campaign, so it makes no entry."""
    inquiry = inquiry_for(seat, inquiry_id)
    Inquiry.objects.filter(pk=inquiry.pk).exclude(answer="").update(read=True)
