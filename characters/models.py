from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Entry, RandomId, Retractable
from characters.builder import models as builder_models  # noqa: F401 - Django finds them here
from characters.importing import models as importing_models  # noqa: F401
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
    under_care = models.BooleanField(default=False)
    mending = models.JSONField(null=True)
    hyper = models.JSONField(null=True)
    settings = models.JSONField(default=list)
    tallies = models.JSONField(default=list)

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
    met_as = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="What players know a renamed, hidden NPC as."
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.HERO)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="characters",
        help_text="The player. With none, the Judge runs the character.",
    )
    lender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Whose character it really is, while the owner only borrows it.",
    )
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.SHOWN)
    unique = models.BooleanField(
        default=True, help_text="Fights in person, with the sheet's wounds, and not as copies."
    )
    offered = models.BooleanField(default=False, help_text="Any player may claim this hero.")
    archived = models.BooleanField(default=False)
    here_tonight = models.BooleanField(
        default=True, help_text="Joins new fights, is asked questions and shares awards."
    )
    build = models.JSONField()
    form_id = models.CharField(max_length=20, blank=True, help_text="The alternate form in use.")
    portrait = models.CharField(max_length=32, blank=True, help_text="A Portrait's digest.")
    emblem_icon = models.CharField(max_length=40, blank=True, help_text="Blank to have one picked.")
    emblem_colors = models.CharField(max_length=20, blank=True, help_text="Likewise.")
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

    @property
    def known_name(self) -> str:
        """For fights, where players see the name of an NPC whose sheet is hidden."""
        return (self.visibility == Visibility.HIDDEN and self.met_as) or self.name

    @property
    def portrait_url(self) -> str:
        """Blank without a portrait. It costs no query, and changes with the picture."""
        return reverse("portrait", args=[self.pk, self.portrait]) if self.portrait else ""


class Dossier(RandomId):
    """A character's story and secrets. characters.story.selectors says who reads which."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="dossier")
    civilian_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    secret_identity = models.BooleanField(default=False)
    identity_shared = models.BooleanField(default=False, help_text="Teammates know the secret.")
    biography = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    judge_notes = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Dossier on {self.character}"


class Portrait(models.Model):
    """Never changed or removed, so that an undo finds the earlier picture."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=32)
    webp = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_copy_of_a_portrait")
        ]

    def __str__(self) -> str:
        return self.digest


class CustomEntry(Retractable):
    """A power, talent or the like that the Judge keeps for the whole campaign to pick."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="custom_entries")
    catalog = models.CharField(max_length=20)
    item = models.JSONField()

    class Meta:
        verbose_name_plural = "custom entries"

    def __str__(self) -> str:
        return str(self.item["name"])
