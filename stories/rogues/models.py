from django.db import models

from campaigns.models import Campaign, Retractable

KEY_LENGTH = 120


class Fate(models.TextChoices):
    AT_LARGE = "at_large", "At large"
    JAILED = "jailed"
    REFORMED = "reformed"
    DEAD = "dead"
    LEFT_OUT = "left_out", "Left out"


class RogueRuling(Retractable):
    """The Judge's word on a rogue. It stands until the heroes next meet them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, help_text="A `Meeting.key`. Never shown.")
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    ruled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.key}: {self.fate}"
