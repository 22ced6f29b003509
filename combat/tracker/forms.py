"""What the tracker's forms post. The engine checks the ids and the rules."""

from typing import Self, cast

import msgspec
from django import forms
from django.http import QueryDict

from campaigns.web.actions import cleaned
from campaigns.web.dice_fields import with_dice
from campaigns.web.fields import DieField, LineField, ScoreField, ShiftField
from characters.rolls.forms import intensity_field
from combat.fields import IdsField as IdsField
from combat.fields import choice_of
from combat.play.dice import EVERY_DIE
from combat.tracker.panel import EVERY_OPPONENT, opponents, split_move
from combat.tracker.powers_at_hand import DODGE_TERMS
from rules.attack_forms import AttackForm
from rules.combat.actions import Act, Declare
from rules.combat.initiative import ATTACK_INTENSITIES
from rules.combat.moves import Special
from rules.combat.state import Declaration, Defense, Fight, Habits, Side
from rules.editions import Edition
from rules.mechanics import Outcome
from rules.ranks import MAX_SCORE
from rules.stats import Stat
from rules.table import Color

MAX_ACTIONS = 10
STRIKES = {
    "": "Does not count",
    AttackForm.BLUNT: "Counts, as against a blow",
    AttackForm.ENERGY: "Counts, as against energy",
}
ATTACK_COUNTS = [(0, "The best bet"), (1, "Just one")] + [
    (count, f"{count} attacks ({intensity.label})")
    for count, intensity in ATTACK_INTENSITIES.items()
]


def _offer_attacks(form: forms.Form, edition: Edition) -> None:
    field = cast(forms.ChoiceField, form.fields["attacks"])
    counts = [choice for choice in ATTACK_COUNTS if choice[0] <= edition.most_attacks]
    if edition.extra_attacks_are_a_gamble:
        counts[0] = (0, "As usual")
        field.help_text = "Usually a hero chooses each turn, and an NPC takes the best bet."
    field.choices = counts


class ActorsForm(forms.Form):
    actors = IdsField()


class MoveForm(ActorsForm):
    """The chosen move's own controls, such as `target:MOVE`, stand in for the common ones."""

    PER_MOVE = ("target", "choice", "places", "note")

    def full_clean(self) -> None:
        if isinstance(self.data, QueryDict):
            self.data = data = self.data.copy()
            for name in self.PER_MOVE:
                if (own := f"{name}:{data.get('move')}") in data:
                    data.setlist(name, data.getlist(own))
            move, power = split_move(data.get("move", ""))
            if power:
                data["move"], data["trait"] = move, power
        super().full_clean()


@with_dice(EVERY_DIE)
class ActForm(MoveForm):
    """A field that is named for one of `Act`'s needs no other code, here or in the API."""

    DICE = tuple(die.name for die in EVERY_DIE)

    move = LineField(required=False, help_text="An id from the attacker's `moves`.")
    target = IdsField(required=False)
    also = IdsField(required=False)
    patient = IdsField(required=False)
    shift = ShiftField()
    edges = IdsField(required=False)
    tactics = IdsField(required=False)
    areas = forms.IntegerField(
        min_value=0, max_value=MAX_SCORE, required=False, label="Range or charge, in areas"
    )
    damage = forms.IntegerField(min_value=0, max_value=MAX_SCORE, required=False)
    worst_color = choice_of(
        Color, {"": "No", Color.YELLOW: "To yellow", Color.GREEN: "To green"}, label="Hold back"
    )
    note = LineField(required=False, label="Called shot, or thing to grab")
    thrower = LineField(required=False)
    karma = forms.BooleanField(required=False)
    burn_out = forms.BooleanField(required=False, help_text="Confirms a power's last use.")
    choice = LineField(required=False, help_text="One of the move's `choices`.")
    places = IdsField(required=False)
    hold_back = forms.BooleanField(required=False, help_text="Spends Karma on a kill result.")
    risky = forms.BooleanField(required=False, help_text="Someone controlled resists this order.")
    trait = LineField(required=False, help_text="For the moves `feat` and `resisted`.")
    intensity = intensity_field()
    resisted_by = choice_of(
        Stat,
        {Stat.WILLPOWER: "Psyche", Stat.RESISTANCE: "Endurance", Stat.AWARENESS: "Intuition"}
        | {Stat.STRENGTH: "Strength", Stat.BALANCE: "Agility", Stat.LOGIC: "Reason"},
    )
    outcome = choice_of(
        Outcome,
        {Outcome.STUN: "Stunned", Outcome.DAMAGE: "Damaged", Outcome.CONDITION: "A condition"},
        label="If that fails",
    )
    guard = choice_of(
        Defense,
        {"": "As usual"} | {defense: defense.capitalize() for defense in Defense},
        label="Target’s defense",
    )
    behind = ScoreField(required=False, label="Material behind a lure")
    long_shot = forms.BooleanField(required=False)
    force = forms.BooleanField(required=False)

    def action(self, fight: Fight) -> Act:
        data = dict(cleaned(self))
        targets = (*data.pop("target"), *data.pop("also"))
        if (patient := data.pop("patient")) and data["move"] == Special.AID:
            targets = patient
        if EVERY_OPPONENT in targets and data["actors"][0] in fight.fighters:
            targets = tuple(f.id for f in opponents(fight, fight.fighters[data["actors"][0]]))
        given = {name: value for name, value in data.items() if name not in self.DICE}
        given["defense"] = given.pop("guard")
        chosen = {name: value for name, value in given.items() if value is not None}
        return Act(targets=tuple(dict.fromkeys(targets)), **chosen)

    def dice(self) -> dict[str, int | None]:
        return {name: cleaned(self)[name] for name in self.DICE}


class DeclareForm(MoveForm):
    move = LineField()
    target = LineField(required=False)
    patient = LineField(required=False)
    note = LineField(required=False, label="In your own words (optional)")
    attacks = choice_of(int, dict(ATTACK_COUNTS), label="Roll for extra attacks")
    karma = forms.BooleanField(required=False)
    extra = DieField(label="My own die", help_text="A real die for extra attacks.")

    @classmethod
    def blank(cls, edition: Edition, auto_id: bool) -> Self:
        form = cls(auto_id=auto_id)
        _offer_attacks(form, edition)
        return form

    def full_clean(self) -> None:
        # A declaration has one target: none for a group that spreads out, and a crowd's first.
        if isinstance(self.data, QueryDict):
            self.data = data = self.data.copy()
            for name in (name for name in list(data) if name.startswith("target")):
                first, several, _ = str(data[name]).partition(",")
                data[name] = EVERY_OPPONENT if several and name == "target" else first
        super().full_clean()

    def action(self) -> Declare:
        data = cleaned(self)
        target = "" if data["target"] == EVERY_OPPONENT else data["target"]
        if data["move"] == Special.AID:
            target = data["patient"] or target
        declaration = Declaration(data["move"], target, data["note"])
        return Declare(data["actors"], declaration, data["attacks"] or 0, data["karma"])


class ShownDiceForm(forms.Form):
    """Which action panel asks for a preview, and the dice and shifts that it has fields for."""

    panel = forms.SlugField(max_length=100, required=False)
    dice_shown = forms.CharField(required=False)
    shifts_shown = forms.CharField(required=False)


def moves_in(data: QueryDict) -> bool:
    """The panel has someone too far away move in first, unless its box says to stay."""
    return "approach" in data and "stay" not in data


class AnswerForm(forms.Form):
    question = forms.UUIDField()
    choice = LineField(required=False)
    karma = forms.BooleanField(required=False)
    die = DieField(label="My own die")
    always = forms.BooleanField(required=False)


class NextForm(forms.Form):
    moment = LineField(required=False)
    new_turn = forms.BooleanField(required=False)


class HabitsForm(forms.Form):
    defense = forms.TypedChoiceField(
        choices=[(defense, defense.capitalize()) for defense in Defense],
        coerce=Defense,
        label="Usual defense",
        help_text="A dodge stands in where it is not allowed.",
    )
    attacks = forms.TypedChoiceField(choices=ATTACK_COUNTS, coerce=int, label="Attacks to roll for")
    ask_defense = forms.BooleanField(required=False, label="Ask about every defense")
    ask_karma = forms.BooleanField(required=False, label="Ask about Karma on a roll that can kill")

    @classmethod
    def showing(cls, habits: Habits, edition: Edition) -> Self:
        shown = {
            "defense": habits.defense_in(edition),
            "attacks": min(habits.attacks, edition.most_attacks),
        }
        form = cls(initial=msgspec.structs.asdict(habits) | shown)
        _offer_attacks(form, edition)
        if edition.dodge_lasts_a_turn:
            form.fields["defense"].help_text = f"Dodge means every turn. {DODGE_TERMS}"
        return form


class StagingForm(forms.Form):
    hidden = forms.NullBooleanField()
    alias = LineField(required=False, label="Players know this one as")
    side = choice_of(Side, {side: side.capitalize() for side in Side})
    split = forms.BooleanField(required=False, label="Split off from the group")
    whole_group = forms.BooleanField(required=False, label="The whole group")


class OrderForm(forms.Form):
    """One of these is given."""

    earlier = forms.NullBooleanField()
    die = DieField(10, label="Initiative die")
    left = forms.IntegerField(
        min_value=0, max_value=MAX_ACTIONS, required=False, label="Actions left"
    )


class BlastForm(forms.Form):
    strikes_as = choice_of(AttackForm, STRIKES, label="Armor")


class ClearingForm(forms.Form):
    area = LineField(help_text="Such as `C2`.")
    name = LineField(help_text="What fills it, as the map's `filled` names it.")
