from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, RandomId


class Way(models.TextChoices):
    DICE = "dice", "Rolled with dice"
    POINTS = "points", "Built with points"
    TYPED = "typed", "Typed freely"


class HeroDraft(RandomId):
    """A character in the making. Only its maker sees it, and it is not journaled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hero_drafts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hero_drafts")
    way = models.CharField(max_length=10, choices=Way)
    is_npc = models.BooleanField(default=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    document = models.JSONField(default=dict, help_text="Empty until the first step is taken.")
    seed = models.BigIntegerField(null=True, help_text="What rolled everything.")
    seed_chosen = models.BooleanField(default=False)
    thrown_back = models.PositiveIntegerField(default=0, help_text="Whole characters rerolled.")
    version = models.PositiveIntegerField(default=0)
    writer = models.CharField(max_length=64, blank=True, help_text="What saved it last.")
    discarded = models.BooleanField(default=False)
    character = models.ForeignKey(
        "characters.Character", models.CASCADE, null=True, related_name="+"
    )
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name or ("Unnamed NPC" if self.is_npc else "Unnamed hero")

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def kind(self) -> str:
        return "npc" if self.is_npc else "hero"

    @property
    def finished(self) -> bool:
        """Undoing the character's making opens its draft again."""
        return self.character is not None and self.character.present


class CreationRecord(models.Model):
    """characters.builder.records.Record, stored. It is written once."""

    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="+")
    document = models.JSONField()

    def __str__(self) -> str:
        return f"How {self.character} was made"
