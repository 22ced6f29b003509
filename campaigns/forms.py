from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec
from django import forms

from campaigns.house_rule_fields import HouseRuleField
from campaigns.models import Campaign
from campaigns.web.fields import LineField
from rules.editions import CORE, EDITIONS, HOUSE_RULES, Edition
from rules.house_rules import as_played, idle_options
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


_HOUSE_RULES = [f"{rule}_from" for rule in HOUSE_RULES]
_BOXES = [field.name for field in msgspec.structs.fields(Options) if field.type is bool]
_GROUPS: dict[str, Sequence[str]] = {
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
        help_text="When off, an NPC dropped by fists or force is simply out of the fight.",
    )
    damage_spills_over = forms.BooleanField(
        required=False,
        label="Damage spills over",
        help_text="The rest of the blow that reaches 0 Health comes off negative health.",
    )
    kill_by_intensity = forms.BooleanField(
        required=False,
        label="Kill results are resisted against the damage",
        help_text="When off, the target rolls on the kill column, however hard the hit.",
    )
    count_ammunition = forms.BooleanField(
        required=False,
        label="Count ammunition",
        help_text="When on, a gun runs out of shots, and reloading takes a turn.",
    )
    advancement_needs_approval = forms.BooleanField(
        required=False,
        label="Advancement needs the Judge’s approval",
        help_text="When off, a player who has the Karma advances at once.",
    )
    classic_healing = forms.BooleanField(
        required=False,
        label="Or take only the hourly rate",
        help_text="Wounds heal the Endurance number an hour, with no recovery after a fight.",
    )
    dodging_from = HouseRuleField("dodging")
    extra_attacks_from = HouseRuleField("extra_attacks")
    initiative_from = HouseRuleField("initiative")
    healing_from = HouseRuleField("healing")
    lowest_numbers = forms.BooleanField(
        required=False,
        label="Rolled heroes start at the bottom of each rank",
        help_text="When on, a rolled Excellent is 16. When off, it is 20.",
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
        help_text=f"From 1 to {MOST_POINTS:,}.",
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

    @cached_property
    def rules(self) -> Edition:
        """The edition and house rules that the form shows."""
        key = next((k for k in EDITIONS if k == self._shown("edition")), CORE.key)
        return EDITIONS[key].borrowing(self._house_options.borrowed)

    @cached_property
    def idle(self) -> list[str]:
        return idle_options(self.rules)

    @property
    def _house_options(self) -> Options:
        return msgspec.convert(self.house_rule_values(), Options)

    def _shown(self, name: str) -> Any:
        return self.data.get(name, self.initial.get(name, ""))

    def house_rule_values(self) -> dict[str, object]:
        keys = {name: self._shown(name) for name in _HOUSE_RULES}
        lenders = {name: key if key in EDITIONS else "" for name, key in keys.items()}
        return lenders | {"classic_healing": bool(self["classic_healing"].value())}

    def house_rules_in_use(self) -> int:
        return len(as_played(self.rules, self._house_options).borrowed)

    def house_rules(self) -> list[forms.BoundField]:
        for name, field in self.fields.items():
            if isinstance(field, HouseRuleField):
                field.offer(self.rules.key, self._shown(name))
                self[name].help_text = field.help_text
        return [self[name] for name in (*_HOUSE_RULES, "classic_healing") if name not in self.idle]

    def groups(self) -> dict[str, list[forms.BoundField]]:
        """All but the house rules, and the options that mean nothing in the edition."""
        placed = {*_HOUSE_RULES, "classic_healing"}.union(*_GROUPS.values())
        groups = _GROUPS | {"Between fights": [name for name in self.fields if name not in placed]}
        return {
            title: [self[name] for name in names if name not in self.idle]
            for title, names in groups.items()
        }

    def _unsent(self) -> set[str]:
        """A box that is not ticked sends nothing, so the page says which ones it left out."""
        idle = [*self.idle, *SettingsForm(initial=self.initial).idle]
        left_out = self.data["left_out"].split() if "left_out" in self.data else idle
        return {
            name
            for name, field in self.fields.items()
            if name not in self.data
            and (name in left_out or not isinstance(field, forms.BooleanField))
        }

    def redrawn(self) -> "SettingsForm":
        """With all that was typed, and the stored value of whatever was not on the page."""
        sent = {name: self.data[name] for name in self.fields if name in self.data}
        stored = {name: self[name].initial for name in self._unsent()}
        form = SettingsForm(stored | sent, initial=self.initial)
        for name in form.changed_data:
            # So that a refresh of the page goes on leaving it alone.
            form.fields[name].widget.attrs["data-typed"] = True
        return form

    def chosen_options(self) -> dict[str, object]:
        """A blank budget or cap stays as it was, and so does an option that was not shown."""
        kept = self._unsent() & {*_HOUSE_RULES, *_BOXES}
        return {
            name: value
            for name in Options.__struct_fields__
            if name not in kept
            and ((value := self.cleaned_data[name]) not in (None, "") or name in _HOUSE_RULES)
        }


def settings_of(campaign: Campaign) -> dict[str, Any]:
    own = {"name": campaign.name, "edition": campaign.edition_key}
    return own | msgspec.structs.asdict(campaign.options)


class EntryForm(forms.Form):
    entry = forms.UUIDField()


class ArchiveForm(forms.Form):
    archived = forms.BooleanField(required=False)
