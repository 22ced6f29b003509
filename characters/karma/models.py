from django.db import models

from campaigns.models import NAME_LENGTH, Campaign, RandomId, Retractable
from characters.models import Character, KarmaAccount


class DrawRule(models.TextChoices):
    FREELY = "freely", "Members draw freely"
    APPROVAL = "approval", "The Judge approves each draw"


class Pool(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pools")
    name = models.CharField(max_length=NAME_LENGTH)
    rule = models.CharField(max_length=10, choices=DrawRule, default=DrawRule.FREELY)
    account = models.OneToOneField(KarmaAccount, models.RESTRICT, related_name="+")
    leadership = models.PositiveSmallIntegerField(
        default=0, help_text="What Leadership has added, and has yet to take back."
    )

    def __str__(self) -> str:
        return self.name


class Standing(RandomId):
    """A character's bookkeeping between fights. It is made when first needed."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    villain = models.BooleanField(default=False)
    savings = models.OneToOneField(
        KarmaAccount, models.RESTRICT, related_name="+", help_text="The advancement pool."
    )
    pool = models.ForeignKey(Pool, models.SET_NULL, null=True, related_name="members")
    asked = models.PositiveBigIntegerField(default=0, help_text="A draw that awaits the Judge.")
    allowance = models.PositiveBigIntegerField(
        default=0, help_text="What is left of the draws that the Judge approved."
    )
    resources_rolled_at = models.BigIntegerField(null=True, help_text="On the game clock.")

    def __str__(self) -> str:
        return f"Standing of {self.character}"
