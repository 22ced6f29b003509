from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import DiceShape
from campaigns.api.support import Line, Shape, valid
from characters.access import controlled_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.health.forms import CONDITION_LENGTH, MAX_TURNS, STATE_LENGTH
from characters.health.services import treat_character
from characters.rolls.api import shift_field
from rules.harm import treatments
from rules.harm.conditions import Kind
from rules.harm.events import Pool
from rules.harm.toggles import Flip
from rules.hyper.switches import Position, Switch
from rules.ranks import MAX_SCORE
from rules.real_dice import HARM_DICE

CONDITION_KINDS = [kind.value for kind in Kind]


class HarmDice(DiceShape):
    dice = HARM_DICE


class Healing(Shape):
    amount = serializers.IntegerField(min_value=1, max_value=MAX_SCORE)
    pool = serializers.ChoiceField(list(Pool), default=Pool.HEALTH)
    dice = HarmDice(required=False)


class Damage(Healing):
    lethal = serializers.BooleanField(default=False, help_text="An NPC that drops may die.")


class LiftedCondition(Shape):
    kind = serializers.ChoiceField(CONDITION_KINDS)
    name = Line(max_length=STATE_LENGTH, allow_blank=True, default="")
    dice = HarmDice(required=False)

    def validate_kind(self, value: str) -> Kind:
        return Kind(value)


class NewCondition(LiftedCondition):
    name = Line(max_length=CONDITION_LENGTH, allow_blank=True, default="")
    shift = shift_field()
    turns = serializers.IntegerField(min_value=0, max_value=MAX_TURNS, required=False)


class HyperSwitch(Shape):
    trait = Line(help_text="The `trait` of a line in the character's `hyper`.")
    to = serializers.ChoiceField(
        list(Position), help_text="The stimulus goes `on` or `off`. Only the Judge may `restore`."
    )
    dice = HarmDice(required=False)


class PowerSwitch(Shape):
    power = Line(max_length=STATE_LENGTH, help_text="A switch's id, or its power's name.")
    on = serializers.BooleanField()
    burn_out = serializers.BooleanField(
        default=False, help_text="Confirms the use that burns a hyperexhaustive power out."
    )
    dice = HarmDice(required=False)


ROUTES: dict[str, tuple[type[Shape], type[treatments.Treatment]]] = {
    "damage": (Damage, treatments.Damage),
    "heal": (Healing, treatments.Heal),
    "conditions": (NewCondition, treatments.Impose),
    "conditions/lift": (LiftedCondition, treatments.Lift),
    "hyper": (HyperSwitch, Switch),
    "switch": (PowerSwitch, Flip),
}
"""The same routes hang off a character and off a combatant."""


def read_treatment(route: str, body: Any) -> tuple[treatments.Treatment, dict[str, int | None]]:
    shape, treatment = ROUTES[route]
    data = valid(shape, body)
    dice = data.pop("dice", {})
    return treatment(**data), dice


def treatment_view(route: str) -> type[APIView]:
    class TreatmentView(APIView):
        @extend_schema(request=ROUTES[route][0], responses=CharacterReply)
        def post(self, request: Request, character_id: UUID) -> Response:
            seat, _ = controlled_at(request, character_id)
            treatment, dice = read_treatment(route, request.data)
            treat_character(seat=seat, character_id=character_id, treatment=treatment, dice=dice)
            return reply_with(seat, character_id)

    return TreatmentView
