from django.db import models

from campaigns.models import RandomId


class Status(models.TextChoices):
    RUNNING = "running"
    DONE = "done"
    CANCELED = "canceled"
    FAILED = "failed"


class OddsRun(RandomId):
    """An encounter's latest simulation. It changes nothing in the game, so it is not journaled."""

    encounter = models.OneToOneField("combat.Encounter", models.CASCADE, related_name="+")
    job = models.JSONField()
    tally = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    heard_at = models.DateTimeField(help_text="When its process last reported.")

    def __str__(self) -> str:
        return f"Odds, {self.status}"
