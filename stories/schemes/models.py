from hashlib import sha256

import msgspec
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Retractable
from characters.models import Character
from rules.combat.props import Task
from rules.events import Who
from stories.schemes.plans import CONSEQUENCE_LENGTH, Plan


class Outcome(models.TextChoices):
    FOILED = "foiled"
    CALLED_OFF = "called_off", "Called off"
    RAN_OUT = "ran_out", "Ran out"


class Scheme(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="schemes")
    name = models.CharField(max_length=NAME_LENGTH)
    secret = models.BooleanField(default=False)
    began = models.BigIntegerField(default=0, help_text="On the game clock.")
    due = models.BigIntegerField(default=0, help_text="On the game clock.")
    consequence = models.CharField(max_length=CONSEQUENCE_LENGTH, blank=True)
    popularity = models.PositiveSmallIntegerField(default=0, help_text="Lost by each hero at 0.")
    reveals = models.JSONField(default=list, help_text="The ids of what players get at 0.")
    task = models.JSONField(null=True, help_text="A rules.combat.props.Task.")
    successes = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    cleared = models.BooleanField(default=False, help_text="Over, and off the campaign's page.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('campaign', args=[self.campaign_id])}#scheme-{self.pk}"

    @property
    def who(self) -> Who:
        return Who(str(self.pk), self.name, hidden=self.secret)

    @property
    def plan(self) -> Plan:
        """All but how long it was given."""
        return msgspec.convert({name: getattr(self, name) for name in PLANNED}, Plan)

    @property
    def roll(self) -> Task | None:
        return self.plan.task

    @property
    def version(self) -> str:
        return sha256(msgspec.json.encode([self.plan, self.due])).hexdigest()[:16]


PLANNED = ("name", "secret", "consequence", "popularity", "reveals", "task")
"""The fields that a `Plan` sets as they are."""


class SchemeTry(Retractable):
    """A hero's roll at a scheme's task."""

    scheme = models.ForeignKey(Scheme, models.CASCADE, related_name="tries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    tried_at = models.BigIntegerField(default=-1, help_text="On the game clock.")
    roll = models.UUIDField(null=True, help_text="The roll's entry, until its result is counted.")

    def __str__(self) -> str:
        return f"{self.character} against {self.scheme}"
