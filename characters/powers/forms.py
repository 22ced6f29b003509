from typing import Any
from uuid import UUID

from django import forms

from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.models import Character
from characters.powers.staging import UseOrder, targets_for
from rules.combat.allowing import works_alone
from rules.combat.moves import Move
from rules.combat.restraints import picks_an_ability
from rules.mechanics import Mend
from rules.stats import ABILITIES, Stat

QUESTION_LENGTH = 300


class UseForm(forms.Form):
    question = LineField(
        label="What do you want to know?", max_length=QUESTION_LENGTH, required=False
    )
    shift = ShiftField()
    karma = forms.BooleanField(required=False, widget=forms.CheckboxInput({"data-once": ""}))
    burn_out = forms.BooleanField(required=False)
    die = DieField(label="My own die")

    def __init__(self, data: Any, *, seat: Seat, character: Character, move: Move) -> None:
        """With no data, it holds what a sensible player would choose."""
        assert move.use is not None
        rule, self.move = move.use.rule, move
        self.asks, self.rolls = rule.only_asks, bool(rule.roll or move.stunt)
        others = targets_for(seat, character, rule)
        if rule.result(Mend):
            others.sort(key=lambda other: -other.vitals.damage)
        alone = ("", "Someone or something else" if self.asks else character.name)
        targets = [alone] * (works_alone(rule) and bool(others))
        targets += ((str(other.pk), other.name) for other in others)
        names = seat.campaign.edition.full_name
        abilities = [(stat.value, names(stat)) for stat in ABILITIES if picks_an_ability(rule)]
        first = {"target": targets[0][0] if targets else "", "shift": 0}
        first["choice"] = Stat.STRENGTH.value if abilities else ""
        super().__init__(first if data is None else data, auto_id="roll-%s")
        self.fields["target"] = forms.ChoiceField(label="On", choices=targets, required=False)
        self.fields["choice"] = forms.ChoiceField(
            label="Ability", choices=abilities, required=False
        )
        self.verb = "Ask the Judge" if self.asks else f"Use {move.name}"

    def order(self) -> UseOrder:
        data = {name: value for name, value in cleaned(self).items() if name != "die"}
        target = data.pop("target")
        return UseOrder(use=self.move.id, target=UUID(target) if target else None, **data)

    def dice(self) -> dict[str, int | None]:
        """The user's first roll."""
        return {"stunt" if self.move.learning else "power": cleaned(self)["die"]}
