from django import forms

from campaigns.web.fields import LineField
from characters.popularity.services import MAX_CHANGE
from rules.build import Identity
from rules.popularity import IDENTITIES, REPUTES

REPUTE_CHOICES = [(key, f"{each.label} ({each.figure})") for key, each in REPUTES.items()]


class ReputeForm(forms.Form):
    deed = forms.ChoiceField(choices=REPUTE_CHOICES, required=False)
    amount = forms.IntegerField(min_value=-MAX_CHANGE, max_value=MAX_CHANGE, required=False)
    reason = LineField(required=False, label="What for (optional)")


class PopularityForm(ReputeForm):
    identity = forms.TypedChoiceField(
        choices=[(each, each) for each in IDENTITIES],
        coerce=Identity,
        empty_value=Identity.HERO,
        required=False,
    )
