from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Retractable


class Adventure(Retractable):
    """Players never see one, nor its scenes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    name = models.CharField(max_length=NAME_LENGTH)
    summary = models.TextField(blank=True, help_text="Markdown.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.pk])


class Status(models.TextChoices):
    WAITING = "waiting", "To play"
    PLAYED = "played"
    SKIPPED = "skipped"


class Scene(Retractable):
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="scenes")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    read_aloud = models.TextField(blank=True, help_text="Markdown.")
    notes = models.TextField(blank=True, help_text="Markdown.")
    place = models.ForeignKey("stories.WorldEntry", models.SET_NULL, null=True, related_name="+")
    cast = models.JSONField(default=list, help_text="Characters’ ids.")
    encounter = models.ForeignKey("combat.Encounter", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    read_out = models.BooleanField(default=False, help_text="The players have had `read_aloud`.")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("adventure-scene", args=[self.pk])


class CueKind(models.TextChoices):
    CALL = "call", "Call for a roll"
    CLUE = "clue"
    HANDOUT = "handout"
    COUNTDOWN = "countdown", "Countdown in the fight"
    SCHEME = "scheme", "Countdown on the clock"
    AWARD = "award"
    FOIL = "foil", "Foil a scheme"
    REVEAL = "reveal"
    TIME = "time", "Let time pass"


class When(models.TextChoices):
    """Success is winning the scene’s fight or, if it has none, making any of its rolls."""

    ALWAYS = "always", "In its turn"
    BEFORE = "before", "Before the fight"
    SUCCESS = "success", "If the heroes succeed"
    FAILURE = "failure", "If the heroes fail"


class Cue(Retractable):
    """Something prepared for a scene, which one tap makes happen."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="cues")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=CueKind)
    when = models.CharField(max_length=10, choices=When, default=When.ALWAYS)
    plan = models.JSONField(default=dict, help_text="Its kind’s struct in adventures.plans.")
    note = models.ForeignKey(
        "notes.Note", models.CASCADE, null=True, related_name="+", help_text="In place of a plan."
    )
    done = models.BooleanField(default=False, help_text="With a note, see whether it is shared.")
    made = models.UUIDField(null=True, help_text="The call, countdown or scheme that it began.")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} in {self.scene}"
