from django import forms

from campaigns.web.fields import LineField
from rules.editions import CORE, EDITIONS
from rules.options import Options


class CampaignForm(forms.Form):
    name = LineField(label="Campaign name")
    edition = forms.ChoiceField(
        choices=[(key, f"{edition.name}: {edition.summary}") for key, edition in EDITIONS.items()],
        initial=CORE.key,
        widget=forms.RadioSelect,
        help_text="You can change this later, and lose nothing.",
    )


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

    def chosen_options(self) -> dict[str, object]:
        return {name: self.cleaned_data[name] for name in Options.__struct_fields__}


class EntryForm(forms.Form):
    entry = forms.UUIDField()


class PageForm(forms.Form):
    before = forms.UUIDField(required=False)
