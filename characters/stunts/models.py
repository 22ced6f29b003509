from django.db import models

from campaigns.models import NAME_LENGTH, Retractable
from characters.models import Character
from rules.stunts import ATTEMPTS_TO_MASTER


class Stunt(Retractable):
    """Apart from the build, so that restoring an old sheet takes back no attempt."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="stunts")
    power_id = models.CharField(max_length=NAME_LENGTH)
    power_name = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    allowed = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False, help_text="Turned down, or given up.")
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def mastered(self) -> bool:
        return self.attempts >= ATTEMPTS_TO_MASTER
