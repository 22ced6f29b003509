from hashlib import sha256
from uuid import UUID

import msgspec
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Retractable

HEADLINE_LENGTH = 160
CAPTION_LENGTH = 300
STORY_LENGTH = 10_000


class Source(msgspec.Struct, frozen=True, omit_defaults=True):
    """What some words on the page rest on: an entry that stands, or a foe in plain sight."""

    words: str
    entry: UUID | None = None
    name: str = ""
    """What the entry must still tell the players."""
    foe: UUID | None = None
    alias: str = ""
    """What the foe went by."""


class Figure(msgspec.Struct, frozen=True):
    name: str
    character: UUID | None = None
    """None for someone under an alias."""
    side: str = ""
    scenery: str = ""
    """The kind of prop, if it is one."""


class Picture(msgspec.Struct, frozen=True):
    """The night's best moment."""

    sound: str
    caption: str
    doer: Figure | None
    target: Figure | None


class Gain(msgspec.Struct, frozen=True):
    entry: UUID
    hero: UUID
    karma: int
    popularity: int


class Record(msgspec.Struct, frozen=True):
    """What the app drew from the journal, beside the words that the Judge may change."""

    sources: tuple[Source, ...] = ()
    picture: Picture | None = None
    gains: tuple[Gain, ...] = ()


class Issue(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="issues")
    number = models.PositiveIntegerField()
    paper = models.CharField(max_length=NAME_LENGTH)
    dated = models.DateField(help_text="In the story.")
    headline = models.CharField(max_length=HEADLINE_LENGTH)
    story = models.TextField(blank=True, help_text="Markdown.")
    pictured = models.BooleanField(default=True)
    published = models.BooleanField(default=False)
    after = models.PositiveBigIntegerField(help_text="It tells of the entries after this one.")
    through = models.PositiveBigIntegerField(default=0, help_text="Never shown, as `after` is not.")
    take = models.PositiveIntegerField(default=0, help_text="How often it was drafted again.")
    record_values = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Game night {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("issue", args=[self.pk])

    @property
    def record(self) -> Record:
        return msgspec.convert(self.record_values, Record)

    @property
    def caption(self) -> str:
        picture = self.record.picture
        return picture.caption if picture else ""

    @property
    def version(self) -> str:
        """A digest rather than a counter, so that an undo brings the earlier version back too."""
        shown = [self.paper, self.headline, self.story, self.pictured, self.caption, self.take]
        return sha256(msgspec.json.encode(shown)).hexdigest()[:16]
