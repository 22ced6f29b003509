from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import NAME_LENGTH, Campaign, RandomId, Retractable, new_code
from characters.models import Character, Vitals
from combat.maps.models import AreaMap  # noqa: F401 - Django looks for models here
from combat.odds.models import OddsRun  # noqa: F401 - Django looks for models here
from combat.scenes.models import SceneProp  # noqa: F401 - Django looks for models here
from rules.combat.state import InitiativeMode, Phase

RUNNING_PHASES = (Phase.DECLARE.value, Phase.ACT.value)


class Encounter(Retractable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    draft = models.BooleanField(default=False, help_text="Players do not know of it yet.")
    paused = models.BooleanField(default=False)
    phase = models.CharField(max_length=10, default=Phase.READY.value)
    turn = models.PositiveIntegerField(default=0)
    turn_began = models.BigIntegerField(default=0, help_text="On the game clock.")
    mode = models.CharField(max_length=15, default=InitiativeMode.EACH.value)
    procedure = models.JSONField(default=dict)
    pending = models.JSONField(null=True, help_text="The action that is waiting on a question.")
    zones = models.JSONField(default=list, help_text="The areas that powers have filled.")
    numbers_given = models.JSONField(
        default=dict, help_text="The last number of each set of copies. Undo leaves it alone."
    )
    crime = models.CharField(max_length=30, blank=True, help_text="What the heroes can stop.")
    foes_play_themselves = models.BooleanField(
        default=False, help_text="NPCs act by their defaults, and each turn starts the next."
    )
    awarded = models.BooleanField(default=False, help_text="Its Karma has been handed out.")
    notes = models.TextField(blank=True, help_text="The Judge's, in Markdown.")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(draft=False) | Q(phase=Phase.READY.value), name="drafts_have_not_begun"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tracker", args=[self.pk])

    @property
    def running(self) -> bool:
        return self.present and self.phase in RUNNING_PHASES and not self.paused

    @property
    def over(self) -> bool:
        """Nothing can be added to it: no combatant, no prop, and so no drawn map."""
        return self.phase == Phase.OVER

    @property
    def halted(self) -> bool:
        """Paused or over: nobody acts, though conditions can still be set and lifted."""
        return self.paused or self.over

    @property
    def status(self) -> str:
        if self.phase in RUNNING_PHASES:
            return "paused" if self.paused else "running"
        return "draft" if self.draft else "ready" if self.phase == Phase.READY else "finished"


class Combatant(Retractable):
    """Only what belongs to the fight. The JSON columns hold structs from rules.combat.state."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="combatants")
    vitals = models.ForeignKey(
        Vitals, models.RESTRICT, related_name="+", help_text="The sheet's, or a copy's own."
    )
    position = models.PositiveIntegerField(help_text="The order of joining. Never shown.")
    side = models.CharField(max_length=10)
    group = models.CharField(max_length=40, blank=True)
    hidden = models.BooleanField(default=False)
    alias = models.CharField(max_length=NAME_LENGTH, blank=True)
    number = models.PositiveIntegerField(null=True, help_text="A copy's, once players see it.")
    letter = models.PositiveIntegerField(null=True, help_text="Names a copy until it has a number.")
    withdrawn = models.CharField(max_length=15, blank=True)
    turn = models.JSONField(default=dict)
    hold = models.JSONField(null=True)
    habits = models.JSONField(default=dict)
    last = models.JSONField(null=True)
    plight = models.JSONField(null=True, help_text="The roll that it takes to rescue a bystander.")
    difference = models.JSONField(default=dict, help_text="How a copy differs from the rest.")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"{self.character} in {self.encounter}"

    @property
    def is_copy(self) -> bool:
        return self.vitals_id != self.character.vitals_id


class TableLink(RandomId):
    """Shows a campaign's fight on a shared screen, with no sign-in. Deleting it revokes it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    code = models.CharField(max_length=40, unique=True, default=new_code)

    def __str__(self) -> str:
        return f"Table view of {self.campaign}"
