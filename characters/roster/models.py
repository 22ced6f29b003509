from django.db import models

from campaigns.models import NAME_LENGTH, RandomId
from characters.models import Character


class Labels(RandomId):
    """How a character is filed. They are read by whoever may read the sheet."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="labels")
    team = models.CharField(max_length=NAME_LENGTH, blank=True)
    tag_text = models.TextField(blank=True, help_text="In lower case, with commas between.")

    class Meta:
        verbose_name_plural = "labels"

    def __str__(self) -> str:
        return f"Labels of {self.character}"
