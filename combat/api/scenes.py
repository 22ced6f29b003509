"""The routes for a scene's props, and for rescues."""

from functools import partial
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import DiceShape, FormShape
from campaigns.api.support import Partial, Shape, valid
from combat.access import encounter_at, judged_at, table_for
from combat.api.attacks import AttackDice, AttackReply, CombatantId, combatant_ids, reply_to
from combat.api.shapes import EncounterReply, encounter_reply
from combat.play.services import perform
from combat.scenes import forms, services
from combat.scenes.making import MAKERS, crash_from
from combat.scenes.selectors import prop_at
from combat.scenes.shapes import SHAPES, prop_reply
from rules.areas import MAX_SIDE
from rules.combat.actions import Act
from rules.combat.moves import SceneMove
from rules.combat.props import MAX_POUNDS
from rules.errors import RuleError
from rules.real_dice import RealDie
from rules.web.fields import MeasureField


def _inches() -> MeasureField:
    return MeasureField(min_value=0.01, max_value=forms.MAX_INCHES, required=False)


def _pounds() -> serializers.IntegerField:
    words = "Null for something that is fixed in place."
    return serializers.IntegerField(
        min_value=0, max_value=MAX_POUNDS, required=False, allow_null=True, help_text=words
    )


class NewThing(FormShape):
    form = forms.ThingForm

    pounds = _pounds()
    inches = _inches()
    driver = CombatantId(required=False)
    aboard = combatant_ids(required=False)


class NewHazard(FormShape):
    form = forms.HazardForm

    on = combatant_ids(required=False, help_text="With neither these nor areas, it is everywhere.")


class NewCountdown(FormShape):
    form = forms.CountdownForm

    hidden = serializers.BooleanField(default=False, help_text="The same as `secret`.")
    reveals = combatant_ids(required=False, help_text="Hidden combatants and props, shown at 0.")


class NewChase(FormShape):
    form = forms.ChaseForm

    quarry = CombatantId(help_text="A combatant or a vehicle, as the pursuers are.")
    pursuers = combatant_ids(min_length=1)


class PropChange(Partial, FormShape):
    form = forms.PropForm

    pounds = _pounds()
    hidden = serializers.BooleanField()
    over = serializers.BooleanField(help_text="Broken, put out or called off.")
    decisive = serializers.BooleanField(help_text="The fight is won or lost on this countdown.")
    inches = _inches()
    x = MeasureField(min_value=0, max_value=MAX_SIDE)
    y = MeasureField(min_value=0, max_value=MAX_SIDE)
    aboard = combatant_ids()
    reveals = combatant_ids()


class CrashDice(DiceShape):
    dice = (RealDie("crash", 100, "The crash"),)


class NewCrash(FormShape):
    form = forms.CrashForm

    dice = CrashDice(required=False)


class NewRescue(Shape):
    rescuer = CombatantId()
    targets = combatant_ids(min_length=1)
    karma = serializers.BooleanField(default=False)
    force = serializers.BooleanField(default=False, help_text="Judge only: however many or far.")
    dice = AttackDice(required=False, help_text="`attack`, where the Judge has set a roll.")


_REQUESTS = {
    "things": NewThing,
    "hazards": NewHazard,
    "countdowns": NewCountdown,
    "chases": NewChase,
}


def adding_view(route: str) -> type[APIView]:
    class AddingView(APIView):
        @extend_schema(request=_REQUESTS[route], responses={201: dict(SHAPES.values())[route]})
        def post(self, request: Request, encounter_id: UUID) -> Response:
            seat = judged_at(request, encounter_id)
            make = partial(MAKERS[route], data=valid(_REQUESTS[route], request.data))
            key, *_ = services.add_props(seat=seat, encounter_id=encounter_id, make=make)
            fight = table_for(seat, encounter_id).fight
            return Response(prop_reply(fight, fight.props[key], public=False), status=201)

    return AddingView


class PropView(APIView):
    @extend_schema(request=PropChange, responses=EncounterReply)
    def patch(self, request: Request, prop_id: UUID) -> Response:
        """Each kind of prop takes the fields that fit it."""
        seat, table, _ = prop_at(request, prop_id)
        changes: dict[str, Any] = valid(PropChange, request.data)
        key = table.encounter.pk
        services.change_prop(seat=seat, encounter_id=key, prop_id=prop_id, **changes)
        return Response(encounter_reply(seat, key))

    @extend_schema(responses={200: EncounterReply})
    def delete(self, request: Request, prop_id: UUID) -> Response:
        seat, table, _ = prop_at(request, prop_id)
        services.remove_prop(seat=seat, encounter_id=table.encounter.pk, prop_id=prop_id)
        return Response(encounter_reply(seat, table.encounter.pk))


class CrashView(APIView):
    @extend_schema(request=NewCrash, responses=AttackReply)
    def post(self, request: Request, prop_id: UUID) -> Response:
        """A moving vehicle hits a thing, or something of a given material."""
        seat, table, prop = prop_at(request, prop_id)
        data, key = valid(NewCrash, request.data), table.encounter.pk
        action, dice = crash_from(prop, data), data.get("dice")
        played = perform(seat=seat, encounter_id=key, action=action, dice=dice, unasked=True)
        return reply_to(seat, key, played)


class RescuesView(APIView):
    @extend_schema(request=NewRescue, responses=AttackReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Takes bystanders to safety, as an action."""
        seat, data = encounter_at(request, encounter_id), valid(NewRescue, request.data)
        action = Act(
            actors=(data["rescuer"],),
            targets=tuple(data["targets"]),
            move=SceneMove.RESCUE,
            karma=data["karma"],
            force=data["force"],
        )
        try:
            played = perform(
                seat=seat,
                encounter_id=encounter_id,
                action=action,
                dice=data.get("dice"),
                unasked=True,
            )
        except RuleError as error:
            error.field = {"attacker": "rescuer", "target": "targets"}.get(
                error.field or "", error.field
            )
            raise
        return reply_to(seat, encounter_id, played)
