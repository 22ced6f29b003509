import datetime as dt
from secrets import token_urlsafe
from uuid import uuid4

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from rules.editions import CORE, EDITIONS, Edition
from rules.options import Options

NAME_LENGTH = 80


class RandomId(models.Model):
    """Ids are random, so that a gap between two gives nothing away."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True


class Retractable(RandomId):
    """A row whose making can be undone. It is only marked, so a redo finds it whole."""

    present = models.BooleanField(default=True)

    class Meta:
        abstract = True


class Campaign(RandomId):
    name = models.CharField(max_length=NAME_LENGTH)
    edition_key = models.CharField(max_length=20, default=CORE.key)
    option_values = models.JSONField(default=dict)
    clock = models.BigIntegerField(default=0, help_text="Game time, in seconds.")
    start_date = models.DateField(null=True, help_text="In the story. Null is the day made.")
    start_time = models.TimeField(default=dt.time(8))
    archived = models.BooleanField(default=False, help_text="Off the main list, for everyone.")
    revision = models.BigIntegerField(default=0)
    public_revision = models.BigIntegerField(default=0, help_text="Secret changes leave it alone.")
    personal_to = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="It only holds this user's characters outside any campaign.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    erase_after = models.DateTimeField(
        null=True, help_text="While it is arriving from a file or being deleted, with no members."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def is_personal(self) -> bool:
        return self.personal_to_id is not None

    @property
    def starts_at(self) -> dt.datetime:
        """The story's time has no time zone."""
        return dt.datetime.combine(self.start_date or self.created_at.date(), self.start_time)

    def date_at(self, clock: int) -> dt.datetime:
        return self.starts_at + dt.timedelta(seconds=clock)

    @property
    def game_date(self) -> dt.datetime:
        return self.date_at(self.clock)

    @property
    def edition(self) -> Edition:
        """With the table's house rules."""
        return EDITIONS[self.edition_key].borrowing(self.options.borrowed)

    @property
    def options(self) -> Options:
        return msgspec.convert(self.option_values, Options)


class Role(models.TextChoices):
    JUDGE = "judge"
    PLAYER = "player"


class Membership(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(auto_now_add=True)
    private_revision = models.BigIntegerField(
        default=0, db_default=0, help_text="Counts the changes that only a few players may see."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


def new_code() -> str:
    return token_urlsafe(16)


class Invitation(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=40, unique=True, default=new_code)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class Audience(models.IntegerChoices):
    JUDGES = 0, "Only Judges know of it"
    PAGES = 1, "Players' pages change, with no line in their journal"
    EVERYONE = 2, "Players read of it"


class Entry(RandomId):
    """One change to a campaign: who made it and what happened."""

    FORMAT_VERSION = 1

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    sequence = models.BigIntegerField(help_text="The revision it made. Never shown to players.")
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    actor_name = models.CharField(max_length=150)
    action_key = models.CharField(max_length=64, blank=True)
    group = models.UUIDField(db_index=True, help_text="The entries of one action share it.")
    topic = models.UUIDField(null=True, help_text="The encounter that it happened in.")
    events = models.JSONField(default=list)
    public_events = models.JSONField(default=list)
    first_told = models.JSONField(
        null=True, help_text="The public events as written, while a reveal is taken back."
    )
    audience = models.PositiveSmallIntegerField(choices=Audience)
    rolled = models.BooleanField(default=False)
    routine = models.BooleanField(default=False, help_text="Left out of the short logs.")
    undoable = models.BooleanField(default=True)
    reverses = models.UUIDField(null=True, help_text="The group that it undoes or redoes.")
    undone_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["topic", "sequence"]),
            models.Index(fields=["campaign", "actor", "sequence"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "sequence"], name="one_entry_a_revision"),
            models.UniqueConstraint(
                fields=["campaign", "actor", "action_key"],
                condition=~Q(action_key=""),
                name="one_entry_an_action_key",
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.sequence}"


class Change(models.Model):
    """One field that an entry changed. With no field, an object that the entry relied on."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=40)
    key = models.UUIDField()
    field = models.CharField(max_length=40, blank=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["key", "field"])]

    def __str__(self) -> str:
        return f"{self.kind}.{self.field}"
