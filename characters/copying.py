"""Making a second character from a first, in the same campaign or another."""

from uuid import UUID

from campaigns.journal.writing import writing
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.access import character_for, require_keeping
from characters.bodies import build_of
from characters.carrying import carry_progress
from characters.models import Character
from characters.portraits.services import picture_of, store_picture
from characters.services import create_character
from characters.story.selectors import public_story, story_for

_SUFFIX = " (copy)"


def copy_character(
    *,
    seat: Seat,
    character_id: UUID,
    into: Seat | None = None,
    name: str = "",
) -> Character:
    """The copy is unhurt, has the same stunts, and belongs to whoever made it.

    A player's secrets go only into that player's own copy. `into` is the same user's seat in
    another campaign: a copy made there has the Karma earned so far, and not the Judge's notes.
    """
    travels, into = into is not None, into or seat
    source = character_for(seat, character_id)
    require_keeping(seat, source)
    story = story_for(seat, source)
    judge_notes = story.pop("judge_notes", "")
    player_id = source.lender_id or source.owner_id
    if player_id is not None and not seat.is_user(player_id):
        story = public_story(story)
    if travels:
        # A secret told to one team is not thereby told to the next.
        story["identity_shared"] = False
    else:
        story["judge_notes"] = judge_notes
        name = name or source.name[: NAME_LENGTH - len(_SUFFIX)] + _SUFFIX
    with writing(into) as draft:
        copy = create_character(
            seat=into,
            name=name or source.name,
            build=build_of(source),
            kind=source.kind,
            unique=source.unique,
            karma=source.karma.balance if travels else None,
            story=story,
        )
        store_picture(copy, picture_of(source))
        copy.emblem_icon, copy.emblem_colors = source.emblem_icon, source.emblem_colors
        carry_progress(draft, source, copy, savings=travels)
    return copy
