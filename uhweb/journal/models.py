from django.db import models

from campaigns.models import Campaign


class Wording(models.Model):
    """An entry's sentences as one kind of reader gets them. Only a cache, for searching."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    reader = models.CharField(max_length=30, help_text="The role and the edition.")
    sequence = models.BigIntegerField()
    text = models.TextField()
    shows_roll = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "reader", "sequence"], name="worded_once")
        ]

    def __str__(self) -> str:
        return self.text
