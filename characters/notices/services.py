from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.access import character_for, require_control
from characters.models import Character
from characters.notices.models import Notice


def notify(draft: Draft, character: Character, text: str, *, topic: UUID | None = None) -> None:
    """Tells the hero's player, if there is one. Undoing the entry takes the notice back."""
    if character.owner_id and not character.is_npc:
        draft.create(Notice(character=character, text=text, topic=topic))
        draft.refresh_players()


def dismiss(*, seat: Seat, character_id: UUID, notice_id: UUID) -> None:
    """Reading is not a change to the campaign, so it makes no entry."""
    character = character_for(seat, character_id)
    require_control(seat, character)
    notice = get_object_or_404(Notice, character=character, pk=notice_id)
    notice.dismissed = True
    notice.save(update_fields=["dismissed"])
