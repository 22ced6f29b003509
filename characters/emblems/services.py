from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.editing.events import EmblemChanged


def set_emblem(*, seat: Seat, character_id: UUID, icon: str = "", colors: str = "") -> None:
    """Whichever is blank goes back to being picked from the name and powers."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        if (icon, colors) != (character.emblem_icon, character.emblem_colors):
            character.emblem_icon, character.emblem_colors = icon, colors
            draft.report(EmblemChanged(who_of(character)))
