from django.db import models

from campaigns.models import Retractable
from characters.models import Character


class Notice(Retractable):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    text = models.TextField()
    topic = models.UUIDField(null=True, help_text="The fight whose awards it tells of.")
    dismissed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")
