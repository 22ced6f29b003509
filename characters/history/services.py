from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing
from characters.editing.sections import values_of
from characters.editing.services import rewrite
from characters.history.purchases import payments_of, payments_since
from characters.history.selectors import edit_for, restored_values, values_after


def restore_version(*, seat: Seat, character_id: UUID, version_id: UUID) -> None:
    """A new edit, so the version that it replaces stays in the history too.

    What was paid for since stays on the sheet. Only undoing a purchase takes it back.
    """
    with changing(seat, character_id) as (draft, character):
        version = edit_for(seat, character, version_id)
        since = payments_since(payments_of(character), version)
        values = values_of(character) | restored_values(values_after(character, version), since)
        rewrite(draft, character, values, restored=True)
