from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import NAME_LENGTH, Campaign, Retractable

_STILL_NEW = timedelta(hours=6)


class NoteKind(models.TextChoices):
    NIGHT = "night", "Game-night notes"
    HANDOUT = "handout", "Handout"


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

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.pk])

    @property
    def is_new_handout(self) -> bool:
        """Handed to the players during this game night."""
        recent = timezone.now() - self.dated_at < _STILL_NEW
        return self.kind == NoteKind.HANDOUT and self.shared and recent

    @property
    def version(self) -> str:
        """A digest rather than a counter, so that an undo brings the earlier version back too."""
        return sha256(f"{self.title}\n{self.text}".encode()).hexdigest()[:16]
