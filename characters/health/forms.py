"""The forms that wound, heal and set conditions, on a sheet or in the tracker."""

from typing import Any

from django import forms

from campaigns.web.actions import cleaned
from campaigns.web.dice_fields import with_dice
from campaigns.web.fields import LineField
from rules.feats import MAX_SHIFT
from rules.harm.conditions import Kind
from rules.harm.events import Pool
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Heal, Impose, Lift, Treatment
from rules.hyper.switches import Position, Switch
from rules.ranks import MAX_SCORE
from rules.real_dice import HARM_DICE

MAX_TURNS = 10_000
CONDITION_LENGTH = 40
STATE_LENGTH = 120
"""A power's own name for a state may be longer than one typed here."""
_NEEDS = {"damage": "amount", "heal": "amount", "impose": "kind", "lift": "kind", "flip": "power"}


@with_dice(HARM_DICE)
class TreatmentForm(forms.Form):
    """`do` is the button that was pressed. It says which other fields are needed."""

    do = forms.ChoiceField(choices=[(verb, verb) for verb in (*_NEEDS, *Position)])
    amount = forms.IntegerField(
        min_value=1,
        max_value=MAX_SCORE,
        required=False,
        error_messages={"min_value": "Enter 1 or more.", "invalid": "Enter a whole number."},
    )
    mental = forms.BooleanField(required=False, label="Mental health (karmic damage)")
    lethal = forms.BooleanField(required=False, label="Lethal: an NPC that drops may die")
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in Kind], required=False)
    name = LineField(max_length=CONDITION_LENGTH, required=False, label="Another condition")
    shift = forms.IntegerField(
        min_value=-MAX_SHIFT, max_value=MAX_SHIFT, required=False, label="Column shift"
    )
    turns = forms.IntegerField(
        min_value=0, max_value=MAX_TURNS, required=False, label="For how many turns"
    )
    state = LineField(max_length=STATE_LENGTH, required=False)
    power = LineField(max_length=STATE_LENGTH, required=False)
    on = forms.BooleanField(required=False)
    burn_out = forms.BooleanField(required=False)

    def clean(self) -> None:
        needed = _NEEDS.get(self.cleaned_data.get("do", ""), "")
        if needed in self.cleaned_data and not self.cleaned_data[needed]:
            self.add_error(needed, "Enter how much." if needed == "amount" else "Choose one.")

    def treatment(self) -> Treatment:
        data = cleaned(self)
        pool = Pool.MENTAL if data["mental"] else Pool.HEALTH
        match data["do"]:
            case "damage":
                return Damage(data["amount"], pool, data["lethal"])
            case "heal":
                return Heal(data["amount"], pool)
            case "lift":
                return Lift(Kind(data["kind"]), data["state"] or data["name"])
            case "flip":
                return Flip(data["power"], data["on"], data["burn_out"])
            case "impose":
                return Impose(Kind(data["kind"]), data["name"], data["shift"] or 0, data["turns"])
        return Switch(data["name"], Position(data["do"]))

    def dice(self) -> dict[str, Any]:
        return {die.name: cleaned(self)[die.name] for die in HARM_DICE}
