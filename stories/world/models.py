from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, Retractable
from characters.faces import icon_for_name
from stories.versions import version_of

WRITTEN = ("name", "text", "secret_text")


class WorldKind(models.TextChoices):
    PLACE = "place"
    ORGANIZATION = "organization"
    LEAD = "lead"


class WorldEntry(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="world")
    kind = models.CharField(max_length=15, choices=WorldKind)
    name = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField(blank=True, help_text="Players read it once the entry is shared.")
    secret_text = models.TextField(blank=True, help_text="Only Judges ever read it.")
    picture = models.CharField(max_length=32, blank=True, help_text="A Portrait's digest.")
    shared = models.BooleanField(default=False)
    closed = models.BooleanField(default=False, help_text="Of a lead: there is no more to find.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "world entries"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("world-entry", args=[self.pk])

    @property
    def is_lead(self) -> bool:
        return self.kind == WorldKind.LEAD

    @property
    def icon(self) -> str:
        if self.is_lead:
            return "footsteps"
        usual = "modern-city" if self.kind == WorldKind.PLACE else "three-friends"
        return icon_for_name(self.name, usual)

    @property
    def written(self) -> dict[str, str]:
        return {part: getattr(self, part) for part in WRITTEN}

    @property
    def version(self) -> str:
        """For Judges alone, since it changes with the secret."""
        return version_of(self.written)


class Remark(Retractable):
    """A member's own note on a lead. Whoever sees the lead reads it."""

    lead = models.ForeignKey(WorldEntry, models.CASCADE, related_name="remarks")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.author_name} on {self.lead}"

    def get_absolute_url(self) -> str:
        return f"{reverse('world-entry', args=[self.lead_id])}#remark-{self.pk}"

    @property
    def version(self) -> str:
        return version_of({"text": self.text})
