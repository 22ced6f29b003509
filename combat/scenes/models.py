from django.db import models

from campaigns.models import NAME_LENGTH, Retractable


class SceneProp(Retractable):
    encounter = models.ForeignKey("combat.Encounter", models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(help_text="The order of arrival. Never shown.")
    name = models.CharField(max_length=NAME_LENGTH)
    hidden = models.BooleanField(default=False)
    details = models.JSONField(help_text="The rest of a struct from rules.combat.props.")
    spot = models.JSONField(null=True, help_text="A thing's place on the map.")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name
