from django.db import models

from campaigns.models import NAME_LENGTH, Retractable
from characters.models import Character
from rules.loans import Schedule
from rules.ranks import Rank


class Loan(Retractable):
    """Its terms are fixed when it is taken, so a change of edition leaves them alone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="loans")
    item = models.CharField(max_length=NAME_LENGTH)
    months = models.PositiveIntegerField()
    intensity = models.SmallIntegerField(help_text="The position of the rank to roll against.")
    taken_at = models.BigIntegerField(help_text="On the game clock.")
    payments = models.JSONField(default=list, help_text="Whether each month so far was paid.")
    flagged = models.BooleanField(default=False, help_text="The Judge has yet to note a miss.")
    written_off = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Loan for {self.item}"

    @property
    def against(self) -> Rank:
        return Rank(self.intensity)

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.taken_at, self.months, tuple(self.payments))
