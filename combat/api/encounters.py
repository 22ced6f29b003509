from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Partial, page_shape, valid
from campaigns.journal.writing import writing
from campaigns.seats import judge_at, seat_at
from combat.access import encounter_at, fighter_at, judged_at, require_command, visible_encounters
from combat.api.crowds import AddedReply, PlightShape
from combat.api.shapes import EncounterReply, EncounterSummary, ProcedureShape, encounter_reply
from combat.awards.api import CrimeShape
from combat.encounters import combatants, services
from combat.encounters.forms import PlightForm, plight_from
from rules.combat.initiative import ATTACK_INTENSITIES
from rules.combat.state import Defense, Side


class NewEncounter(CrimeShape):
    name = Line()
    draft = serializers.BooleanField(default=False, help_text="Secret until it starts.")


class EncounterChange(Partial, NewEncounter):
    paused = serializers.BooleanField()
    procedure = ProcedureShape()


class NewCombatants(PlightShape):
    character = serializers.UUIDField()
    side = serializers.ChoiceField(
        list(Side), required=False, help_text="An NPC among the `heroes` is an ally."
    )
    count = serializers.IntegerField(min_value=1, max_value=combatants.MAX_COPIES, default=1)
    hidden = serializers.BooleanField(default=False)
    alias = Line(allow_blank=True, default="")
    group = serializers.BooleanField(default=True, help_text="Copies share one initiative roll.")


class HabitsShape(Partial):
    defense = serializers.ChoiceField(list(Defense))
    ask_defense = serializers.BooleanField()
    ask_karma = serializers.BooleanField()
    attacks = serializers.IntegerField(min_value=0, max_value=max(ATTACK_INTENSITIES))


class CombatantChange(Partial):
    """A player may change only `habits`."""

    hidden = serializers.BooleanField()
    alias = Line(allow_blank=True)
    side = serializers.ChoiceField(list(Side))
    grouped = serializers.BooleanField()
    whole_group = serializers.BooleanField()
    habits = HabitsShape()


class EncountersView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(EncounterSummary))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        encounters = visible_encounters(seat_at(request, campaign_id)).order_by("-created_at")
        pages = Pages()
        return pages.reply(EncounterSummary(pages.cut(request, encounters), many=True).data)

    @extend_schema(request=NewEncounter, responses={201: EncounterReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = judge_at(request, campaign_id)
        encounter = services.create_encounter(seat=seat, **valid(NewEncounter, request.data))
        return Response(encounter_reply(seat, encounter.pk), status=201)


class EncounterView(APIView):
    @extend_schema(responses=EncounterReply)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        return Response(encounter_reply(encounter_at(request, encounter_id), encounter_id))

    @extend_schema(request=EncounterChange, responses=EncounterReply)
    def patch(self, request: Request, encounter_id: UUID) -> Response:
        seat = judged_at(request, encounter_id)
        data = valid(EncounterChange, request.data)
        services.change_encounter(seat=seat, encounter_id=encounter_id, **data)
        return Response(encounter_reply(seat, encounter_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, encounter_id: UUID) -> Response:
        """Takes it off the list. Undo brings it back."""
        services.discard_encounter(seat=judged_at(request, encounter_id), encounter_id=encounter_id)
        return Response(status=204)


class DuplicateView(APIView):
    @extend_schema(request=None, responses={201: EncounterReply})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        seat = judged_at(request, encounter_id)
        copy = services.duplicate_encounter(seat=seat, encounter_id=encounter_id)
        return Response(encounter_reply(seat, copy.pk), status=201)


class CombatantsView(APIView):
    @extend_schema(request=NewCombatants, responses={201: AddedReply})
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Adds a character, or `count` copies of an NPC. `added` lists the new ids."""
        seat = judged_at(request, encounter_id)
        data = valid(NewCombatants, request.data)
        plight = plight_from({name: data.pop(name, None) for name in PlightForm.base_fields})
        entrant = combatants.Entrant(plight=plight, **data)
        added = combatants.add_combatants(seat=seat, encounter_id=encounter_id, entrants=[entrant])
        return Response(encounter_reply(seat, encounter_id) | {"added": added}, status=201)


class CombatantView(APIView):
    @extend_schema(request=CombatantChange, responses=EncounterReply)
    def patch(self, request: Request, combatant_id: UUID) -> Response:
        seat, table, fighter = fighter_at(request, combatant_id)
        require_command(seat, table, fighter)
        data, key = valid(CombatantChange, request.data), table.encounter.pk
        with writing(seat):
            if habits := data.pop("habits", None):
                combatants.set_habits(
                    seat=seat, encounter_id=key, combatant_id=combatant_id, habits=habits
                )
            if data:
                combatants.stage_combatant(
                    seat=seat, encounter_id=key, combatant_id=combatant_id, **data
                )
        return Response(encounter_reply(seat, key))

    @extend_schema(responses={200: EncounterReply})
    def delete(self, request: Request, combatant_id: UUID) -> Response:
        seat, table, _ = fighter_at(request, combatant_id)
        key = table.encounter.pk
        combatants.remove_combatant(seat=seat, encounter_id=key, combatant_id=combatant_id)
        return Response(encounter_reply(seat, key))
