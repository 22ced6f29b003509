from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.errors import Forbidden
from campaigns.seats import Seat, seat_at
from stories.notes.models import Exhibit, Note, NoteKind, Recipient
from stories.subjects import Subject, Text


def visible_notes(seat: Seat) -> QuerySet[Note]:
    """Newest first."""
    notes = Note.objects.filter(campaign=seat.campaign, present=True)
    shown = Exists(Exhibit.objects.filter(note=OuterRef("pk")))
    notes = notes.annotate(on_table=shown)  # type: ignore[no-redef]
    if seat.is_judge or seat.is_guest:
        notes = notes.annotate(known_since=F("dated_at"))
        notes = notes if seat.is_judge else notes.filter(shared=True)
    else:
        mine = Recipient.objects.filter(user=seat.user, present=True)
        given_at = Subquery(mine.filter(note=OuterRef("pk")).values("given_at")[:1])
        notes = notes.filter(Q(shared=True) | Q(pk__in=mine.values("note")))
        notes = notes.annotate(known_since=Coalesce(given_at, "dated_at"))
    return notes.select_related("author").order_by(F("known_since").desc())


def note_for(seat: Seat, note_id: UUID) -> Note:
    return get_object_or_404(visible_notes(seat), pk=note_id)


def note_at(request: HttpRequest, note_id: UUID) -> tuple[Seat, Note]:
    seat = seat_at(request, note_id, through="notes")
    return seat, note_for(seat, note_id)


def may_write(seat: Seat, kind: str) -> bool:
    """The whole table keeps the game-night notes. Handouts are the Judge's."""
    return seat.is_judge or kind == NoteKind.NIGHT


def require_writing(seat: Seat, kind: str) -> None:
    if not may_write(seat, kind):
        raise Forbidden("Only the Judge can write a clue or a handout.")


def may_remove(seat: Seat, note: Note) -> bool:
    return may_write(seat, note.kind) and (seat.is_judge or seat.is_user(note.author_id))


NOTE = Subject(
    "note",
    Note.get_kind_display,
    rows=visible_notes,
    texts=(Text("text"),),
    name="title",
    icon=lambda note: note.icon,
)
