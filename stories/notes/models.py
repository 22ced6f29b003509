from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import NAME_LENGTH, Campaign, RandomId, Retractable
from rules.folding import name_order

STILL_NEW = timedelta(hours=6)


class NoteKind(models.TextChoices):
    NIGHT = "night", "Game-night notes"
    HANDOUT = "handout", "Handout"
    CLUE = "clue", "Clue"


class Note(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=NoteKind)
    title = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField(blank=True, help_text="Markdown.")
    shared = models.BooleanField(help_text="Otherwise only Judges know of it.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    dated_at = models.DateTimeField(help_text="When it was written, or last shared.")
    picture = models.CharField(max_length=32, blank=True, help_text="A Portrait's digest.")

    on_table = False
    """`visible_notes` sets it."""

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.pk])

    @property
    def is_handout(self) -> bool:
        """A clue is one too."""
        return self.kind != NoteKind.NIGHT

    @property
    def icon(self) -> str:
        return {"clue": "finger-print", "handout": "newspaper"}.get(self.kind, "open-book")

    @property
    def holders(self) -> list[str]:
        """The chosen players who have it. Only for Judges to know."""
        held = (each.user for each in self.recipients.all() if each.present)
        return sorted((user.username for user in held if user), key=name_order)

    @property
    def time(self) -> datetime:
        """When its reader got it, if it was read through `visible_notes`."""
        return getattr(self, "known_since", self.dated_at)

    @property
    def is_new_handout(self) -> bool:
        """Handed to the players during this game night."""
        recent = timezone.now() - self.time < STILL_NEW
        return self.is_handout and self.shared and recent

    @property
    def version(self) -> str:
        """A digest rather than a counter, so that an undo brings the earlier version back too."""
        return sha256(f"{self.title}\n{self.text}".encode()).hexdigest()[:16]


class Recipient(Retractable):
    """A player who has a clue or a handout that is not shared with everyone."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="recipients")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} has {self.note}"


class Exhibit(RandomId):
    """What the table view shows. Apart from the notes, so that a swap is not filed under both."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.note} on the table"


class Receipt(models.Model):
    """When a player last opened a handout, or put it away."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "user"], name="one_receipt_each")]

    def __str__(self) -> str:
        return f"{self.user} read {self.note}"
