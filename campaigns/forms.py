from typing import Any

from django import forms

from campaigns.web.fields import LineField
from rules.editions import CORE, EDITIONS
from rules.options import MOST_POINTS, POINT_BUDGETS, RANK_CAPS, Options

_NAMED_BUDGETS = [(points, f"{name}: {points} points") for name, points in POINT_BUDGETS.items()]


class CampaignForm(forms.Form):
    name = LineField(label="Campaign name")
    edition = forms.ChoiceField(
        choices=[(key, f"{edition.name}: {edition.summary}") for key, edition in EDITIONS.items()],
        initial=CORE.key,
        widget=forms.RadioSelect,
        help_text="You can change this later, and lose nothing.",
    )


class NewCampaignForm(CampaignForm):
    points_budget = forms.TypedChoiceField(
        required=False,
        choices=_NAMED_BUDGETS,
        coerce=int,
        empty_value=None,
        initial=POINT_BUDGETS["City"],
        widget=forms.RadioSelect,
        label="Heroes built with points",
        help_text="City is about as strong as a rolled hero. Settings takes any number.",
    )


_GROUPS = {
    "The campaign": ("name", "edition"),
    "Fights and wounds": (
        "strict_knockouts",
        "damage_spills_over",
        "kill_by_intensity",
        "count_ammunition",
    ),
    "Making heroes": (
        "lowest_numbers",
        "rank_conditionals",
        "points_level",
        "points_budget",
        "rank_cap",
    ),
}


class SettingsForm(CampaignForm):
    strict_knockouts = forms.BooleanField(
        required=False,
        label="Knocked-out NPCs may die",
        help_text="Off, an NPC dropped by fists or force is simply out of the fight.",
    )
    damage_spills_over = forms.BooleanField(
        required=False,
        label="Damage spills over",
        help_text="The rest of the blow that reaches 0 Health comes off negative health.",
    )
    kill_by_intensity = forms.BooleanField(
        required=False,
        label="Kill results are resisted against the damage",
        help_text="Off, the target rolls on the kill column, however hard the hit.",
    )
    count_ammunition = forms.BooleanField(
        required=False,
        label="Count ammunition",
        help_text="On, a gun runs out of shots, and reloading takes a turn.",
    )
    advancement_needs_approval = forms.BooleanField(
        required=False,
        label="Advancement needs the Judge’s approval",
        help_text="Off, a player who has the Karma advances at once.",
    )
    classic_healing = forms.BooleanField(
        required=False,
        label="Wounds heal at the classic rate",
        help_text="On, the Endurance number an hour. Off, Good stamina heals 2 points an hour.",
    )
    lowest_numbers = forms.BooleanField(
        required=False,
        label="Rolled heroes start at the bottom of each rank",
        help_text="On, a rolled Excellent is 16. Off, it is 20.",
    )
    rank_conditionals = forms.BooleanField(
        required=False,
        label="Allow hyperexhaustive and hyperkinetic ranks",
        help_text="Powers that wear out with use, or surge when something sets them off.",
    )
    points_level = forms.TypedChoiceField(
        required=False,
        choices=[*_NAMED_BUDGETS, ("", "Another number")],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        label="Points for building a hero",
        help_text="City is about as strong as a rolled hero.",
    )
    points_budget = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_POINTS,
        label="Number of points",
    )
    rank_cap = forms.ChoiceField(
        required=False,
        choices=[(rank.label, rank.label) for rank in RANK_CAPS],
        label="Highest rank that points can buy",
        help_text=f"For heroes built with points. The usual cap is {Options().rank_cap}.",
    )

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "points_level":
            budget = self.initial.get("points_budget")
            return budget if budget in POINT_BUDGETS.values() else ""
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> None:
        # The number's box is then out of sight, so it must not stand in the way.
        if named := self.cleaned_data.get("points_level"):
            self.errors.pop("points_budget", None)
            self.cleaned_data["points_budget"] = named

    def groups(self) -> dict[str, list[forms.BoundField]]:
        grouped = {title: [self[name] for name in names] for title, names in _GROUPS.items()}
        placed = {name for names in _GROUPS.values() for name in names}
        return grouped | {"Between fights": [field for field in self if field.name not in placed]}

    def chosen_options(self) -> dict[str, object]:
        """A blank budget or cap stays as it was."""
        chosen = {name: self.cleaned_data.get(name) for name in Options.__struct_fields__}
        return {name: value for name, value in chosen.items() if value not in (None, "")}


class EntryForm(forms.Form):
    entry = forms.UUIDField()


class ArchiveForm(forms.Form):
    archived = forms.BooleanField(required=False)
