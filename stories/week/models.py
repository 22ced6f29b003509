from hashlib import sha256

from django.db import models

from campaigns.models import NAME_LENGTH, Retractable
from characters.models import Character


class Pick(Retractable):
    """What a hero will do with the coming week. There is one row a hero, blank between picks."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    pursuit = models.CharField(max_length=20, blank=True, help_text="A key of PURSUITS.")
    detail = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="For the Judge.")
    lead = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"{self.character}: {self.pursuit}"

    @property
    def version(self) -> str:
        return sha256(f"{self.pursuit}\n{self.detail}".encode()).hexdigest()[:16]
