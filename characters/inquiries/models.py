from django.db import models

from campaigns.models import Retractable
from characters.models import Character

QUESTION_LENGTH = 500
ANSWER_LENGTH = 2000


class Inquiry(Retractable):
    """Only the Judge and the character's player may read it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="inquiries")
    question = models.TextField()
    answer = models.TextField(blank=True)
    read = models.BooleanField(default=False, help_text="The player has put the answer away.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "inquiries"

    def __str__(self) -> str:
        return self.question
