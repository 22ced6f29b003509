from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Entry, RandomId, Retractable
from rules.harm.vitals import State


class Vitals(Retractable):
    """rules.harm.vitals.Vitals, stored: one row for a character, and one for each copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    damage = models.PositiveBigIntegerField(default=0)
    negative_damage = models.PositiveBigIntegerField(default=0)
    mental_damage = models.PositiveBigIntegerField(default=0)
    endurance_lost = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=10, default=State.UP.value)
    wakes_at = models.BigIntegerField(null=True)
    stunned_until = models.BigIntegerField(null=True)
    holding_on = models.BooleanField(default=False)
    death_due = models.BooleanField(default=False)
    marks = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "vitals"

    def __str__(self) -> str:
        return f"{self.damage} damage, {self.state}"


class KarmaAccount(RandomId):
    """Its balance is always the sum of its postings. Only characters.karma.ledger writes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    balance = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.balance} Karma"


class Posting(models.Model):
    account = models.ForeignKey(KarmaAccount, models.CASCADE, related_name="postings")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="postings")
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=200)

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}"


class Kind(models.TextChoices):
    HERO = "hero"
    NPC = "npc", "NPC"


class Visibility(models.TextChoices):
    HIDDEN = "hidden", "Hidden from players"
    KNOWN = "known", "Players know the name"
    SHOWN = "shown", "Players see the whole sheet"


class Character(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.HERO)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="characters",
        help_text="The player. With none, the Judge runs the character.",
    )
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.SHOWN)
    unique = models.BooleanField(
        default=True, help_text="Fights in person, with the sheet's wounds, and not as copies."
    )
    offered = models.BooleanField(default=False, help_text="Any player may claim this hero.")
    archived = models.BooleanField(default=False)
    build = models.JSONField()
    form_id = models.CharField(max_length=20, blank=True, help_text="The alternate form in use.")
    vitals = models.OneToOneField(Vitals, models.RESTRICT, related_name="+")
    karma = models.OneToOneField(KarmaAccount, models.RESTRICT, related_name="character")
    open_roll = models.JSONField(null=True, help_text="A thrown die that is waiting for Karma.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(kind=Kind.NPC)
                | models.Q(visibility=Visibility.SHOWN, unique=True),
                name="heroes_are_shown_and_unique",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def is_npc(self) -> bool:
        return self.kind == Kind.NPC
