from datetime import datetime
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from campaigns.folding import NameOrder
from campaigns.live.shared_reads import shared_read
from campaigns.models import Campaign, Role
from campaigns.seats import Seat, guest_at
from stories.mentions.reading import rendered
from stories.notes.models import STILL_NEW, Exhibit, Note, NoteKind, Receipt, Recipient
from stories.notes.selectors import visible_notes

_GIVEN_KINDS = [kind for kind in NoteKind if kind != NoteKind.NIGHT]


def players_of(seat: Seat) -> QuerySet[User]:
    members = {"memberships__campaign": seat.campaign, "memberships__role": Role.PLAYER}
    return User.objects.filter(**members).order_by(NameOrder("username"), "pk")


def case_file(seat: Seat) -> QuerySet[Note]:
    """The seat's clues and handouts, newest first. A player's say whether they are `opened`."""
    notes = visible_notes(seat).exclude(kind=NoteKind.NIGHT)
    if seat.is_judge:
        return with_holders(notes)
    receipts = Receipt.objects.filter(note=OuterRef("pk"), user=seat.user.pk)
    return notes.annotate(opened=Exists(receipts.filter(at__gte=OuterRef("known_since"))))


def with_holders(notes: QuerySet[Note]) -> QuerySet[Note]:
    """So that `Note.holders` costs no query."""
    held = Recipient.objects.filter(present=True).select_related("user")
    return notes.prefetch_related(Prefetch("recipients", held))


def just_given(seat: Seat) -> Note | None:
    """The latest of tonight's that this player has not opened or put away."""
    if seat.is_judge or seat.is_guest or not _may_have_new(seat):
        return None
    recent = {"opened": False, "known_since__gt": timezone.now() - STILL_NEW}
    return next(iter(rendered(seat, case_file(seat).filter(**recent)[:1], "text")), None)


def _may_have_new(seat: Seat) -> bool:
    """Asked once for the table. Opening one makes no revision, so this can only err to yes."""
    given, read = shared_read(seat.campaign, "given", lambda: _given_tonight(seat.campaign))
    me = seat.user.pk
    mine = ((note, time) for note, user, time in given if user in (None, me))
    return any((note, me) not in read or read[note, me] < time for note, time in mine)


def _given_tonight(
    campaign: Campaign,
) -> tuple[list[tuple[UUID, int | None, datetime]], dict[tuple[UUID, int], datetime]]:
    """What was given to whom (None for everyone) and when, and when each player last read it."""
    since = timezone.now() - STILL_NEW
    lately = Q(shared=True, dated_at__gt=since) | Q(recipients__given_at__gt=since)
    notes = Note.objects.filter(lately, campaign=campaign, kind__in=_GIVEN_KINDS)
    given: list[tuple[UUID, int | None, datetime]] = []
    columns = ("pk", "shared", "dated_at", "recipients__user", "recipients__given_at")
    for note, shared, dated_at, user, given_at in notes.values_list(*columns):
        given += [(note, None, dated_at)] if shared else []
        given += [(note, user, given_at)] if user else []
    if not given:
        return [], {}
    receipts = Receipt.objects.filter(note__in={note for note, _, _ in given})
    return given, {
        (note, user): at for note, user, at in receipts.values_list("note", "user", "at")
    }


def on_the_table(campaign: Campaign) -> Note | None:
    shown = Exhibit.objects.filter(campaign=campaign).values("note")
    return visible_notes(guest_at(campaign)).filter(pk__in=shown).first()
