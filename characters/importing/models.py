from django.conf import settings
from django.db import models

from campaigns.models import Campaign, RandomId


class PendingImport(RandomId):
    """What someone is previewing, with their corrections so far. It is not journaled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    format = models.CharField(max_length=10)
    rows = models.BinaryField(help_text="services.Row objects, as compressed JSON.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_import_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Import by {self.user}"
