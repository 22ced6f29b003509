from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.models import Campaign, Retractable
from rules.areas import MAX_SIDE

_SIDE = [MinValueValidator(1), MaxValueValidator(MAX_SIDE)]


class AreaMap(Retractable):
    encounter = models.OneToOneField("combat.Encounter", models.CASCADE, related_name="+")
    columns = models.PositiveSmallIntegerField(default=6, validators=_SIDE)
    rows = models.PositiveSmallIntegerField(default=4, validators=_SIDE)
    ruler = models.BooleanField(default=False)
    areas = models.JSONField(default=dict, help_text="Labels and terrain, by the area's name.")
    picture = models.CharField(max_length=32, blank=True, help_text="A MapPicture's digest.")
    drawn = models.CharField(max_length=20, blank=True, help_text="Its key in drawn.toml.")
    aspect = models.FloatField(default=1, help_text="The picture's height over its width.")
    entrances = models.JSONField(default=list, help_text="Spots for heroes who are yet to come.")

    def __str__(self) -> str:
        return f"Map, {self.columns} by {self.rows}"


class Token(Retractable):
    """A combatant's place on the map. The JSON columns hold structs from combat.maps.board."""

    combatant = models.OneToOneField("combat.Combatant", models.CASCADE, related_name="+")
    spot = models.JSONField()
    set_out = models.JSONField(null=True, help_text="Where its latest turn's movement began.")
    slam = models.JSONField(null=True, help_text="The move that a slam has offered.")

    def __str__(self) -> str:
        return f"Token at {self.spot}"


class MapPicture(models.Model):
    """Never changed or removed, so that an undo finds the earlier picture."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32)
    webp = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_copy_of_a_map_picture")
        ]

    def __str__(self) -> str:
        return self.digest
