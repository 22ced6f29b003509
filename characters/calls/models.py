from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import NAME_LENGTH, Campaign, Retractable
from characters.models import Character

PATIENCE = timedelta(hours=1)
"""At the table, not on the game clock. After this long, a call is no longer asked."""


class Call(Retractable):
    """The Judge asks several heroes for the same roll."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    stat = models.CharField(max_length=20)
    shift = models.SmallIntegerField(default=0)
    intensity = models.CharField(max_length=20, blank=True, help_text="A rank's name.")
    purpose = models.CharField(max_length=NAME_LENGTH, blank=True)
    secret = models.BooleanField(default=False, help_text="The Judge rolls, and tells no one.")
    closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Call for {self.stat}"

    def get_absolute_url(self) -> str:
        return reverse("call", args=[self.pk])

    @property
    def over(self) -> bool:
        """The Judge ended it, or it has lapsed."""
        return self.closed or self.created_at <= timezone.now() - PATIENCE


class Summons(Retractable):
    """One hero's part in a call."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="summonses")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roll = models.UUIDField(null=True, help_text="The group of entries that holds the result.")

    class Meta:
        verbose_name_plural = "summonses"

    def __str__(self) -> str:
        return f"{self.character} is called"
