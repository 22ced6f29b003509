"""Several entries that are one undo, so that each still gets its own line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat


class Series:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._group: UUID | None = None

    @contextmanager
    def step(self) -> Iterator[Draft]:
        """One entry, which the services called inside it join. A refusal takes back only this."""
        # The key against a second tap is saved once, with the first entry.
        seat = replace(self.seat, action_key="") if self._group else self.seat
        with writing(seat) as draft:
            draft.entry.group = self._group or draft.entry.pk
            yield draft
        if draft.entry.sequence:
            self._group = draft.entry.group

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """A refusal takes back every step made inside."""
        group = self._group
        try:
            with transaction.atomic():
                yield
        except Exception:
            self._group = group
            raise


@contextmanager
def series(seat: Seat) -> Iterator[Series]:
    with transaction.atomic():
        yield Series(seat)
