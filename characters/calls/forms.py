from typing import Any
from uuid import UUID

from django import forms

from campaigns.seats import Seat
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.calls.selectors import callable_heroes
from characters.rolls.forms import intensity_field
from rules.playable import played_stats
from rules.stats import ABILITIES, PRIMARIES, SECONDARIES, Stat


class CallForm(forms.Form):
    shift = ShiftField()
    purpose = LineField(required=False, label="What for (optional)")
    secret = forms.BooleanField(
        required=False,
        label="Roll for them in secret",
        help_text="The app rolls at once, and the players never know.",
    )

    def __init__(self, data: Any, *, seat: Seat) -> None:
        super().__init__(data, auto_id="call-%s")
        edition, heroes = seat.campaign.edition, list(callable_heroes(seat))
        name, halves = edition.full_name, played_stats(edition, SECONDARIES)
        standing = [stat for stat in PRIMARIES if stat not in ABILITIES]
        groups = {"Abilities": list(ABILITIES), "Standing": standing}
        groups.setdefault("Halves" if edition.halves else "Standing", []).extend(halves)
        self.fields["stat"] = forms.TypedChoiceField(
            label="Roll",
            choices={
                group: {stat.value: name(stat) for stat in stats} for group, stats in groups.items()
            },
            coerce=Stat,
            initial=Stat.INTUITION.value,
        )
        self.fields["intensity"] = intensity_field()
        self.fields["heroes"] = forms.TypedMultipleChoiceField(
            choices=[(hero.pk, hero.name) for hero in heroes],
            coerce=UUID,
            initial=[hero.pk for hero in heroes if hero.here_tonight],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose who rolls."},
        )


class AnswerCallForm(forms.Form):
    hero = forms.UUIDField()
    karma = forms.BooleanField(required=False)
    die = DieField(label="My own die")
