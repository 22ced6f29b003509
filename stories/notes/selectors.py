from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns.errors import Forbidden
from campaigns.seats import Seat, seat_at
from stories.notes.models import Note, NoteKind


def visible_notes(seat: Seat) -> QuerySet[Note]:
    """Newest first."""
    notes = Note.objects.filter(campaign=seat.campaign, present=True)
    notes = notes.select_related("author").order_by("-dated_at")
    return notes if seat.is_judge else notes.filter(shared=True)


def note_for(seat: Seat, note_id: UUID) -> Note:
    note = visible_notes(seat).filter(pk=note_id).first()
    if note is None:
        raise Http404
    return note


def note_at(request: HttpRequest, note_id: UUID) -> tuple[Seat, Note]:
    seat = seat_at(request, note_id, through="notes")
    return seat, note_for(seat, note_id)


def may_write(seat: Seat, kind: str) -> bool:
    """The whole table keeps the game-night notes. Handouts are the Judge's."""
    return seat.is_judge or kind == NoteKind.NIGHT


def require_writing(seat: Seat, kind: str) -> None:
    if not may_write(seat, kind):
        raise Forbidden("Only the Judge can write a handout.")


def may_remove(seat: Seat, note: Note) -> bool:
    return may_write(seat, note.kind) and (seat.is_judge or seat.is_user(note.author_id))
