"""The routes that each run one action of the engine and answer with the encounter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Shape, valid
from characters.health import api as health
from combat.access import encounter_at, fighter_at
from combat.api.attacks import CombatantId, combatant_ids
from combat.api.shapes import EncounterReply, encounter_reply
from combat.play.services import perform
from combat.tracker.forms import MAX_ACTIONS, ClearingForm, DeclareForm
from rules.attack_forms import AttackForm
from rules.combat import actions
from rules.combat.initiative import ATTACK_INTENSITIES
from rules.combat.state import Declaration
from rules.web.fields import DieField


class Next(Shape):
    new_turn = serializers.BooleanField(default=False, help_text="Whoever has yet to act.")


class Ending(Shape):
    stabilize = serializers.BooleanField(default=True)


class Actors(Shape):
    combatants = combatant_ids(min_length=1)


class NewDeclaration(FormShape, Actors):
    form = DeclareForm
    page_only = ("actors", "patient")

    target = CombatantId(required=False)
    attacks = serializers.IntegerField(min_value=0, max_value=max(ATTACK_INTENSITIES), default=0)


class OneCombatant(Shape):
    combatant = CombatantId()


class Reordering(OneCombatant):
    earlier = serializers.BooleanField()


class InitiativeDie(OneCombatant):
    die = DieField(10)


class ActionsLeft(OneCombatant):
    left = serializers.IntegerField(min_value=0, max_value=MAX_ACTIONS)


class Clinging(OneCombatant):
    new_check = serializers.BooleanField(default=False)


class Clearing(FormShape):
    form = ClearingForm


class Others(Shape):
    also = combatant_ids(default=list, help_text="Other combatants to whom the same happens.")


class Blast(Others):
    strikes_as = serializers.ChoiceField(
        [AttackForm.BLUNT.value, AttackForm.ENERGY.value],
        required=False,
        help_text="Takes each one's protection off, as against an attack of this type.",
    )


@dataclass(frozen=True)
class Step:
    summary: str
    shape: type[Shape]
    action: Callable[[dict[str, Any]], actions.Action]


STEPS = {
    "next": Step(
        "Starts the fight, rolls initiative, passes to the next combatant or begins a new turn.",
        Next,
        lambda d: actions.NewTurn() if d["new_turn"] else actions.Advance(),
    ),
    "declare": Step(
        "Declares an action, and rolls for extra attacks.",
        NewDeclaration,
        lambda d: actions.Declare(
            tuple(d["combatants"]),
            Declaration(d["move"], d.get("target", ""), d.get("note", "")),
            d["attacks"],
            d["karma"],
        ),
    ),
    "pass": Step("Gives up this turn.", Actors, lambda d: actions.Pass(tuple(d["combatants"]))),
    "hold": Step("Holds an action.", Actors, lambda d: actions.HoldAction(tuple(d["combatants"]))),
    "reorder": Step(
        "Moves one place in the order.",
        Reordering,
        lambda d: actions.Reorder(d["combatant"], d["earlier"]),
    ),
    "initiative": Step(
        "Replaces an initiative roll with a real die.",
        InitiativeDie,
        lambda d: actions.SetInitiative(d["combatant"], d["die"]),
    ),
    "actions": Step(
        "Sets the actions left.",
        ActionsLeft,
        lambda d: actions.SetActions(d["combatant"], d["left"]),
    ),
    "cling": Step(
        "Spends Karma while dying: 50 to hold on, or 200 for a new check.",
        Clinging,
        lambda d: actions.Cling(d["combatant"], d["new_check"]),
    ),
    "clear-area": Step(
        "Ends what a power has filled an area of the map with.",
        Clearing,
        lambda d: actions.ClearArea(d["area"], d["name"]),
    ),
    "finish": Step("Ends the fight.", Ending, lambda d: actions.Finish(d["stabilize"])),
}


def step_view(step: Step) -> type[APIView]:
    class StepView(APIView):
        @extend_schema(description=step.summary, request=step.shape, responses=EncounterReply)
        def post(self, request: Request, encounter_id: UUID) -> Response:
            seat = encounter_at(request, encounter_id)
            data = valid(step.shape, request.data)
            dice = {"extra": data.get("extra")}
            perform(seat=seat, encounter_id=encounter_id, action=step.action(data), dice=dice)
            return Response(encounter_reply(seat, encounter_id))

    return StepView


def treatment_view(route: str) -> type[APIView]:
    shape, more = health.ROUTES[route][0], Blast if route == "damage" else Others

    class TreatmentView(APIView):
        @extend_schema(
            request=type(f"Combatant{shape.__name__}", (shape, more), {}),
            responses=EncounterReply,
        )
        def post(self, request: Request, combatant_id: UUID) -> Response:
            seat, table, fighter = fighter_at(request, combatant_id)
            treatment, dice = health.read_treatment(route, request.data)
            data = valid(more, request.data)
            form = AttackForm(data["strikes_as"]) if "strikes_as" in data else None
            action = actions.Treat((fighter.id, *data["also"]), treatment, form)
            key = table.encounter.pk
            perform(seat=seat, encounter_id=key, action=action, dice=dice, unasked=True)
            return Response(encounter_reply(seat, key))

    return TreatmentView
