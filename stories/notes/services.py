from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils import timezone

from campaigns.errors import Forbidden, Refusal, Stale
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.editing.sections import tidy_text
from stories.notes.events import NoteChanged, Step
from stories.notes.models import Exhibit, Note, NoteKind
from stories.notes.selectors import may_remove, note_for, require_writing, visible_notes
from stories.pictures.services import store
from stories.versions import CHANGED_MEANWHILE

TEXT_LENGTH = 50_000
MOST_NOTES = 5_000


def write_note(
    *,
    seat: Seat,
    title: str,
    text: str = "",
    kind: str = NoteKind.NIGHT,
    shared: bool | None = None,
    webp: bytes | None = None,
) -> Note:
    """Unless told otherwise, a Judge's is for Judges only. A player's is always shared."""
    require_writing(seat, kind)
    if webp:
        seat.require_judge()
    if shared is False and not seat.is_judge:
        raise Forbidden("Keep what is yours alone in your hero’s private notes.", field="shared")
    with writing(seat) as draft:
        if visible_notes(seat).count() >= MOST_NOTES:
            raise Refusal(f"A campaign holds {MOST_NOTES:,} notes at most.")
        note = Note(
            campaign=draft.campaign,
            kind=kind,
            title=title,
            text=tidy_text(text),
            shared=bool(shared) or not seat.is_judge,
            author=seat.user,
            dated_at=timezone.now(),
            picture=store(draft.campaign, webp),
        )
        handed_out = note.shared and note.is_handout
        _tell(draft, draft.create(note), Step.SHARED if handed_out else Step.WRITTEN)
    return note


def edit_note(
    *, seat: Seat, note_id: UUID, version: str, title: str | None = None, text: str | None = None
) -> Note:
    """`version` is that of the note as the edit began. What is left out stays as it is."""
    with _changing(seat, note_id) as (draft, note):
        require_writing(seat, note.kind)
        wanted = (title or note.title, note.text if text is None else tidy_text(text))
        if wanted != (note.title, note.text):
            if version != note.version:
                raise Stale(CHANGED_MEANWHILE, field="version")
            note.title, note.text = wanted
            _tell_edit(draft, note)
    return note


def set_picture(*, seat: Seat, note_id: UUID, webp: bytes | None) -> Note:
    seat.require_judge()
    with _changing(seat, note_id) as (draft, note):
        before, note.picture = note.picture, store(draft.campaign, webp)
        if note.picture != before:
            _tell_edit(draft, note)
    return note


def share_note(*, seat: Seat, note_id: UUID, shared: bool) -> Note:
    """Taking it back takes it from chosen players too."""
    seat.require_judge()
    with _changing(seat, note_id) as (draft, note):
        held = [] if shared else list(note.recipients.filter(present=True))
        for recipient in held:
            draft.track(recipient).present = False
        if held and not note.shared:
            draft.uses(note)
            _tell(draft, note, Step.WITHHELD)
        if note.shared != shared:
            note.shared = shared
            take_off_the_table(draft, note)
            if shared:
                note.dated_at = timezone.now()
            _tell(draft, note, Step.SHARED if shared else Step.WITHHELD)
            draft.refresh_players()
    return note


def take_off_the_table(draft: Draft, note: Note) -> None:
    for exhibit in Exhibit.objects.filter(note=note):
        draft.track(exhibit).note = None


def remove_note(*, seat: Seat, note_id: UUID) -> None:
    """The journal can bring it back."""
    with _changing(seat, note_id) as (draft, note):
        if not may_remove(seat, note):
            raise Forbidden("Only its author or the Judge can remove it.")
        note.present = False
        _tell(draft, note, Step.REMOVED)


@contextmanager
def _changing(seat: Seat, note_id: UUID) -> Iterator[tuple[Draft, Note]]:
    with writing(seat) as draft:
        yield draft, draft.track(note_for(seat, note_id))


def _tell(draft: Draft, note: Note, step: Step) -> None:
    draft.announce(NoteChanged(note.title, step), public=note.shared)


def _tell_edit(draft: Draft, note: Note) -> None:
    """One save may change the words and the picture, and is told once."""
    if not draft.entry.events:
        _tell(draft, note, Step.EDITED)
        draft.entry.routine = True
