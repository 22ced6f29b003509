from collections.abc import Mapping
from typing import Any
from uuid import UUID

import msgspec
from django import forms

from campaigns.errors import Refusal
from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.rolls.forms import intensity_field, stat_choices
from rules.combat.props import MAX_SUCCESSES, Task
from rules.ranks import LADDER
from rules.stats import Stat
from stories.schemes import plans
from stories.schemes.plans import Plan
from stories.schemes.reveals import prepared

_NO_ROLL = "Choose what they roll."


class SchemeForm(forms.Form):
    name = LineField(label="The scheme")
    amount = forms.IntegerField(min_value=1, max_value=plans.MOST_UNITS, initial=3, label="Due in")
    unit = forms.ChoiceField(
        choices=[(unit, unit.capitalize()) for unit in plans.UNITS],
        initial="days",
        widget=forms.RadioSelect,
    )
    secret = forms.BooleanField(required=False, label="Keep it from the players")
    consequence = LineField(
        max_length=plans.CONSEQUENCE_LENGTH, required=False, label="What happens at 0"
    )
    popularity = forms.IntegerField(
        min_value=0,
        max_value=plans.MOST_POPULARITY,
        required=False,
        label="Popularity that each hero loses",
    )
    task = LineField(required=False, label="What they must do")
    successes = forms.IntegerField(
        min_value=1, max_value=MAX_SUCCESSES, required=False, label="Successes"
    )

    def __init__(
        self, data: Any = None, *, seat: Seat, initial: dict[str, Any] | None = None
    ) -> None:
        super().__init__(data, auto_id="scheme-%s", initial=initial)
        held = (data or initial or {}).get("stat")
        self.fields["stat"] = forms.ChoiceField(
            label="Roll",
            required=False,
            choices=[("", "No roll"), *stat_choices(seat.campaign.edition, held)],
        )
        self.fields["intensity"] = intensity_field()
        self.fields["reveals"] = forms.TypedMultipleChoiceField(
            label="Players then get",
            required=False,
            coerce=UUID,
            choices=[(each.id, f"{each.kind}: {each.name}") for each in prepared(seat)],
            widget=forms.CheckboxSelectMultiple,
        )

    def clean_reveals(self) -> list[UUID]:
        reveals: list[UUID] = self.cleaned_data["reveals"]
        if len(reveals) > plans.MOST_REVEALS:
            raise forms.ValidationError(f"Choose {plans.MOST_REVEALS} at most.")
        return reveals

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("task") and not data.get("stat"):
            self.add_error("stat", _NO_ROLL)
        return data

    def plan(self) -> Plan:
        return plan_of(cleaned(self))


class SchemeEditForm(SchemeForm):
    amount = forms.IntegerField(
        min_value=1, max_value=plans.MOST_UNITS, required=False, label="Now due in"
    )
    version = LineField(widget=forms.HiddenInput)


class TaskForm(forms.Form):
    shift = ShiftField()
    karma = forms.BooleanField(required=False, widget=forms.CheckboxInput({"data-once": ""}))
    die = DieField(label="My own die")


def plan_of(data: Mapping[str, Any]) -> Plan:
    """From the form's flat fields, which the API shares."""
    task = None
    if data.get("stat"):
        successes, name = data.get("successes") or 1, data.get("task", "")
        task = Task(Stat(data["stat"]), data.get("intensity"), successes, name)
    given = {name: data.get(name) for name in Plan.__struct_fields__}
    given |= {"task": task, "reveals": tuple(data.get("reveals", ()))}
    return msgspec.structs.replace(Plan(name=""), **{k: v for k, v in given.items() if v})


def checked_plan(given: Mapping[str, Any], standing: Plan | None = None) -> Plan:
    """From the fields of a request or a file. Those left out come from the standing plan."""
    if given.get("intensity") not in (None, *LADDER[1:-1]):
        raise Refusal("That rank is not an intensity.", field="intensity")
    data = dict(given)
    if standing:
        rank = standing.task and standing.task.intensity
        data = initial_of(standing) | {"intensity": rank} | data
    if given.get("task") and not data.get("stat"):
        raise Refusal(_NO_ROLL, field="stat")
    return plan_of(data)


def initial_of(plan: Plan) -> dict[str, Any]:
    task = plan.task
    return msgspec.structs.asdict(plan) | {
        "popularity": plan.popularity or None,
        "reveals": [str(key) for key in plan.reveals],
        "task": task.name if task else "",
        "stat": task.stat.value if task else "",
        "intensity": task.intensity.value if task and task.intensity is not None else None,
        "successes": task.successes if task else None,
    }
