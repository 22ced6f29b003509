from uuid import UUID

from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.editing.events import PortraitChanged
from characters.models import Character, Portrait
from characters.portraits.pictures import digest_of

MAX_PICTURES = 10_000
"""Replaced ones count, since an undo may bring them back."""


def picture_of(character: Character) -> bytes | None:
    found = Portrait.objects.filter(campaign=character.campaign_id, digest=character.portrait)
    portrait = found.first() if character.portrait else None
    return bytes(portrait.webp) if portrait else None


def store_picture(character: Character, webp: bytes | None) -> None:
    """For a character that an open entry tracks."""
    character.portrait = digest_of(webp) if webp else ""
    kept = Portrait.objects.filter(campaign=character.campaign_id)
    if webp and not kept.filter(digest=character.portrait).exists():
        if kept.count() >= MAX_PICTURES:
            raise Refusal(f"A campaign holds {MAX_PICTURES:,} pictures at most.")
        kept.create(campaign_id=character.campaign_id, digest=character.portrait, webp=webp)


def set_portrait(*, seat: Seat, character_id: UUID, webp: bytes | None) -> None:
    """`webp` comes from pictures.portrait_from, which is too slow to run under the lock."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        before = character.portrait
        store_picture(character, webp)
        if character.portrait != before:
            draft.report(PortraitChanged(who_of(character), removed=webp is None))
