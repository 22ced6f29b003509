from django.db import models

from campaigns.models import Retractable
from characters.models import Character


class AdvancementRequest(Retractable):
    """An advancement that waits for the Judge. Nothing is paid until it is approved."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    plan = models.JSONField(help_text="A rules.growth.Plan.")
    text = models.TextField()
    price = models.PositiveBigIntegerField()
    settled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text
