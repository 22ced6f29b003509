from itertools import groupby
from typing import Any

from django import forms

from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField
from characters.karma.awards import MAX_COUNT, Award, earners
from characters.karma.models import DrawRule
from characters.karma.services import MAX_AWARD
from rules.awards import DEEDS, Deed, figure_of


def _choice(deed: Deed) -> tuple[str, str]:
    return deed.key, f"{deed.label} ({figure_of(deed)})"


_DEED_CHOICES = [
    ("", "By hand"),
    *((name, [*map(_choice, deeds)]) for name, deeds in groupby(DEEDS.values(), lambda d: d.group)),
]


class KarmaForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=MAX_AWARD)
    reason = LineField(required=False, label="What for (optional)")
    take = forms.BooleanField(required=False)


class AmountForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=MAX_AWARD)


class DecisionForm(forms.Form):
    approve = forms.BooleanField(required=False)


class VillainForm(forms.Form):
    villain = forms.BooleanField(required=False)


class RuleForm(forms.Form):
    rule = forms.ChoiceField(choices=DrawRule, initial=DrawRule.FREELY, widget=forms.RadioSelect)


class FoundForm(RuleForm):
    name = LineField(label="The pool’s name")
    field_order = ["name"]


class JoinForm(forms.Form):
    pool = forms.UUIDField()


class AwardForm(forms.Form):
    deed = forms.ChoiceField(choices=_DEED_CHOICES, required=False, label="For")
    amount = forms.IntegerField(min_value=-MAX_AWARD, max_value=MAX_AWARD, required=False)
    count = forms.IntegerField(
        min_value=1, max_value=MAX_COUNT, required=False, label="How many", initial=1
    )
    reason = LineField(required=False, label="In the ledger")
    each = forms.BooleanField(required=False)
    characters = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any = None, *, team: list[tuple[Any, str]], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["characters"].choices = team  # type: ignore[attr-defined]

    def award(self) -> Award:
        data = cleaned(self)
        return Award(
            characters=data["characters"],
            deed=data["deed"],
            amount=data["amount"],
            count=data["count"] or 1,
            each=data["each"],
            reason=data["reason"],
        )


def team_choices(seat: Seat) -> list[tuple[Any, str]]:
    return list(earners(seat).values_list("pk", "name"))
