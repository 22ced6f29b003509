from collections.abc import Collection
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.journal.writing import PRESENT, Draft, writing
from campaigns.models import Membership
from campaigns.seats import Seat
from stories.handouts.selectors import players_of
from stories.notes.events import NoteChanged, NoteGiven, Step
from stories.notes.models import Exhibit, Note, Receipt, Recipient
from stories.notes.selectors import note_for
from stories.notes.services import share_note, take_off_the_table


def give_handout(*, seat: Seat, note_id: UUID, to: Collection[str] | None = None) -> Note:
    """To everyone, or so that just the players with these usernames have it: none takes it back."""
    seat.require_judge()
    with writing(seat) as draft:
        note = _handout(draft, note_id)
        if not to:
            return share_note(seat=seat, note_id=note_id, shared=to is None)
        players = {user.username: user for user in players_of(seat)}
        if strangers := set(to) - players.keys():
            raise Refusal(f"{min(strangers)} is not a player in this campaign.", field="to")
        held = {each.user_id: each for each in note.recipients.filter(present=True)}
        wanted = {players[name].pk for name in to}
        if not note.shared and wanted == held.keys():
            return note
        if note.shared:
            note.shared = False
            take_off_the_table(draft, note)
            draft.refresh_players()
        for user_id in held.keys() - wanted:
            draft.track(held[user_id]).present = False
        for user_id in wanted - held.keys():
            draft.create(Recipient(note=note, user_id=user_id, given_at=timezone.now()))
        draft.uses(note)
        draft.report(NoteGiven(note.title, tuple(sorted(set(to)))))
    return note


def put_on_table(*, seat: Seat, note_id: UUID, on: bool = True) -> Note:
    """Everyone can see the table, so that gives it to all. It takes the place of any other."""
    seat.require_judge()
    with writing(seat) as draft:
        note = _handout(draft, note_id)
        if on:
            share_note(seat=seat, note_id=note_id, shared=True)
        exhibit = draft.track(Exhibit.objects.get_or_create(campaign=draft.campaign)[0])
        if (exhibit.note_id == note.pk) != on:
            exhibit.note = note if on else None
            draft.uses(note)
            step = Step.ON_TABLE if on else Step.OFF_TABLE
            draft.entry.routine = not draft.entry.events
            draft.announce(NoteChanged(note.title, step), public=False)
            draft.refresh_players()
    return note


def _handout(draft: Draft, note_id: UUID) -> Note:
    note = draft.track(note_for(draft.seat, note_id))
    if not note.is_handout:
        raise Refusal("Only a clue or a handout can be given out. Notes are shared.")
    return note


def mark_read(*, seat: Seat, note_id: UUID) -> None:
    """Reading is not a change to the campaign, so it makes no entry."""
    note = note_for(seat, note_id)
    Receipt.objects.update_or_create(note=note, user=seat.user, defaults={"at": timezone.now()})


def take_back_from_leaver(draft: Draft, leaver: Seat) -> None:
    held = Recipient.objects.filter(note__campaign=draft.campaign, user=leaver.user, present=True)
    for recipient in held:
        draft.track(recipient).present = False


def clear_table_for_a_fight(draft: Draft) -> None:
    """A settler. A handout that was left on the table must not hide a fight that starts."""
    if draft.entry.reverses is None and draft.changed("encounter", "started_at"):
        for exhibit in Exhibit.objects.filter(campaign=draft.campaign).exclude(note=None):
            draft.track(exhibit).note = None


def refresh_holders(draft: Draft) -> None:
    """A settler. The pages of a handout's few holders follow it, and nobody else's stir."""
    notes = draft.changed("note", PRESENT, "title", "text", "picture")
    given = draft.changed("recipient", PRESENT)
    if notes or given:
        holders = Recipient.objects.filter(note__in=notes, note__shared=False, present=True)
        users = (holders | Recipient.objects.filter(pk__in=given)).values("user")
        members = Membership.objects.filter(campaign=draft.campaign, user__in=users)
        members.update(private_revision=F("private_revision") + 1)
