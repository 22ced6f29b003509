from django.db import models

from campaigns.models import Campaign


class Mention(models.Model):
    """What some words in a text link to. It follows from the text, so it is not journaled."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=40)
    source = models.UUIDField(db_index=True)
    text = models.CharField(max_length=40, help_text="The name of the source's field.")
    words = models.TextField(help_text="As a key. With no target, all that follows the @.")
    target_kind = models.CharField(max_length=40, blank=True)
    target = models.UUIDField(null=True, db_index=True)
    by_judge = models.BooleanField(default=False, help_text="So it may link something hidden.")
    active = models.BooleanField(default=True, help_text="Otherwise it is only kept for an undo.")

    def __str__(self) -> str:
        return f"@{self.words}"
