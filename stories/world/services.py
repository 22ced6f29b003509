import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from campaigns.errors import Forbidden, Refusal, Stale
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.editing.sections import tidy_text
from stories.pictures.services import store
from stories.versions import CHANGED_MEANWHILE, changes_in
from stories.world.events import WorldChanged, WorldStep
from stories.world.models import WRITTEN, Remark, WorldEntry, WorldKind
from stories.world.selectors import entry_for, remark_for, visible_entries

TEXT_LENGTH = 20_000
MOST_ENTRIES = 5_000
REMARK_LENGTH = 2_000
MOST_REMARKS = 200
"""On one lead."""


def add_entry(
    *,
    seat: Seat,
    name: str,
    kind: str = WorldKind.PLACE,
    text: str = "",
    secret_text: str = "",
    shared: bool = False,
    webp: bytes | None = None,
) -> WorldEntry:
    seat.require_judge()
    _require_visible(name)
    with writing(seat) as draft:
        if visible_entries(seat).count() >= MOST_ENTRIES:
            raise Refusal(f"A world holds {MOST_ENTRIES:,} places, organizations and leads.")
        entry = WorldEntry(
            campaign=draft.campaign,
            kind=kind,
            name=name,
            text=tidy_text(text),
            secret_text=tidy_text(secret_text),
            shared=shared,
            picture=store(draft.campaign, webp),
        )
        _tell(draft, draft.create(entry), WorldStep.SHARED if shared else WorldStep.ADDED)
    return entry


def edit_entry(*, seat: Seat, entry_id: UUID, version: str, **parts: str) -> WorldEntry:
    """Sets any of `WRITTEN`. One that is still as at `version` is left to whoever changed it."""
    with _changing(seat, entry_id) as (draft, entry):
        typed = {part: tidy_text(parts[part]) for part in WRITTEN if part in parts}
        changed = changes_in(entry.written, typed, version)
        if "name" in changed:
            _require_visible(changed["name"])
        for part, text in changed.items():
            setattr(entry, part, text)
        if changed:
            _tell_edit(draft, entry, secret=changed.keys() == {"secret_text"})
    return entry


def set_picture(*, seat: Seat, entry_id: UUID, webp: bytes | None) -> WorldEntry:
    with _changing(seat, entry_id) as (draft, entry):
        before, entry.picture = entry.picture, store(draft.campaign, webp)
        if entry.picture != before:
            _tell_edit(draft, entry)
    return entry


def share_entry(*, seat: Seat, entry_id: UUID, shared: bool = True) -> WorldEntry:
    with _changing(seat, entry_id) as (draft, entry):
        if entry.shared != shared:
            entry.shared = shared
            _tell(draft, entry, WorldStep.SHARED if shared else WorldStep.WITHHELD)
            draft.refresh_players()
    return entry


def close_lead(*, seat: Seat, entry_id: UUID, closed: bool = True) -> WorldEntry:
    with _changing(seat, entry_id) as (draft, entry):
        if entry.closed != closed:
            if not entry.is_lead:
                raise Refusal("Only a lead can be closed.", field="closed")
            entry.closed = closed
            _tell(draft, entry, WorldStep.CLOSED if closed else WorldStep.REOPENED)
    return entry


def remove_entry(*, seat: Seat, entry_id: UUID) -> None:
    """The journal can bring it back, with its links."""
    with _changing(seat, entry_id) as (draft, entry):
        entry.present = False
        _tell(draft, entry, WorldStep.REMOVED)


def add_remark(*, seat: Seat, entry_id: UUID, text: str) -> Remark:
    with writing(seat) as draft:
        lead = entry_for(seat, entry_id)
        if not lead.is_lead:
            raise Refusal("Only a lead takes notes.")
        if lead.remarks.filter(present=True).count() >= MOST_REMARKS:
            raise Refusal(f"A lead holds {MOST_REMARKS} notes. Remove one, or add to an old one.")
        author = {"author": seat.user, "author_name": seat.user.username}
        remark = draft.create(Remark(lead=lead, text=tidy_text(text), **author))
        _tell(draft, lead, WorldStep.NOTED)
    return remark


def edit_remark(*, seat: Seat, remark_id: UUID, version: str, text: str) -> Remark:
    with writing(seat) as draft:
        remark = draft.track(remark_for(seat, remark_id))
        require_authorship(seat, remark)
        if remark.text != tidy_text(text):
            if version != remark.version:
                raise Stale(f"{CHANGED_MEANWHILE} Copy your text, and open it again.", field="text")
            remark.text = tidy_text(text)
            _tell(draft, remark.lead, WorldStep.NOTE_EDITED)
            draft.entry.routine = True
    return remark


def remove_remark(*, seat: Seat, remark_id: UUID) -> None:
    with writing(seat) as draft:
        remark = draft.track(remark_for(seat, remark_id))
        require_authorship(seat, remark)
        remark.present = False
        _tell(draft, remark.lead, WorldStep.NOTE_REMOVED)


def require_authorship(seat: Seat, remark: Remark) -> None:
    if not (seat.is_judge or seat.is_user(remark.author_id)):
        raise Forbidden("Only its author or the Judge can change that note.")


@contextmanager
def _changing(seat: Seat, entry_id: UUID) -> Iterator[tuple[Draft, WorldEntry]]:
    seat.require_judge()
    with writing(seat) as draft:
        yield draft, draft.track(entry_for(seat, entry_id))


def _require_visible(name: str) -> None:
    """Or nobody could tap its link."""
    if all(unicodedata.category(each) in ("Cf", "Zs") for each in name):
        raise Refusal("Write something that can be seen.", field="name")


def _tell(draft: Draft, entry: WorldEntry, step: WorldStep, *, secret: bool = False) -> None:
    draft.uses(entry)
    draft.announce(WorldChanged(entry.kind, entry.name, step), public=entry.shared and not secret)


def _tell_edit(draft: Draft, entry: WorldEntry, *, secret: bool = False) -> None:
    """One save may change the words and the picture, and is told once."""
    if not (draft.entry.public_events or (draft.entry.events and not entry.shared)):
        _tell(draft, entry, WorldStep.EDITED, secret=secret)
        draft.entry.routine = True
