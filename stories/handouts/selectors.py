from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone

from campaigns.live.shared_reads import shared_read
from campaigns.models import Campaign, Role
from campaigns.seats import Seat, guest_at
from stories.mentions.reading import rendered
from stories.notes.models import STILL_NEW, Exhibit, Note, NoteKind, Receipt, Recipient
from stories.notes.selectors import visible_notes


def players_of(seat: Seat) -> QuerySet[User]:
    members = {"memberships__campaign": seat.campaign, "memberships__role": Role.PLAYER}
    return User.objects.filter(**members).order_by("username")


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
    if seat.is_judge or seat.is_guest or not has_handouts(seat.campaign):
        return None
    recent = {"opened": False, "known_since__gt": timezone.now() - STILL_NEW}
    return next(iter(rendered(seat, case_file(seat).filter(**recent)[:1], "text")), None)


def has_handouts(campaign: Campaign) -> bool:
    """Hidden ones count, so it only spares a query and must decide nothing that is shown."""
    notes = Note.objects.filter(campaign=campaign).exclude(kind=NoteKind.NIGHT)
    return shared_read(campaign, "has handouts", notes.exists)


def on_the_table(campaign: Campaign) -> Note | None:
    shown = Exhibit.objects.filter(campaign=campaign).values("note")
    return visible_notes(guest_at(campaign)).filter(pk__in=shown).first()
