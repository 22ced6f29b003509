from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, RandomId, new_code
from characters.models import Character


class ShareLink(RandomId):
    """Lets anyone who has it read one sheet or, with no character, the roster and its sheets."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="share_links")
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=40, unique=True, default=new_code)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link to {self.character or 'the roster'}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.code])
