from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing
from characters.editing.sections import values_of
from characters.editing.services import rewrite
from characters.history.selectors import RESTORED_FIELDS, edit_for, values_after


def restore_version(*, seat: Seat, character_id: UUID, version_id: UUID) -> None:
    """A new edit, so the version that it replaces stays in the history too."""
    with changing(seat, character_id) as (draft, character):
        then = values_after(character, edit_for(seat, character, version_id))
        values = values_of(character) | {field: then[field] for field in RESTORED_FIELDS}
        rewrite(draft, character, values, restored=True)
