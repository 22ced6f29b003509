from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from campaigns.errors import Forbidden
from characters.access import character_at, may_read_sheet
from characters.bodies import body_of
from combat.access import judged_at
from combat.api.attacks import CombatantId
from combat.api.shapes import EncounterReply, encounter_reply
from rules.combat.actions import Peril
from rules.web.calculators import CALCULATOR_KEY, Calculation, answer_of, calculator_named
from rules.web.fields import OptionalDie
from uhweb.screen.services import apply_peril

_INPUTS = ("stories", "surface", "held", "material", "inches")


class FilledCalculatorView(APIView):
    @extend_schema(parameters=[CALCULATOR_KEY], responses=Calculation)
    def get(self, request: Request, character_id: UUID, calculator: str) -> Response:
        """A calculator in the campaign's edition, with this sheet's ranks as its defaults."""
        seat, character = character_at(request, character_id)
        if not may_read_sheet(seat, character):
            raise Forbidden("Only the Judge can read that sheet.")
        tool, edition = calculator_named(calculator), seat.campaign.edition
        typed = tool.from_sheet(body_of(character, edition), edition) | request.GET.dict()
        return Response(Calculation(answer_of(tool.work_out(typed, edition))).data)


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "string"}]})
class _Figure(serializers.CharField):
    """Read by a calculator, as if typed."""


class NewPeril(Shape):
    combatant = CombatantId()
    peril = serializers.ChoiceField([peril.value for peril in Peril])
    stories = _Figure(required=False, help_text="Of a fall.")
    surface = serializers.CharField(required=False, help_text="A material or a rank, for a fall.")
    at_once = serializers.BooleanField(default=False, help_text="The fall lands now.")
    held = _Figure(required=False, help_text="Turns already gone without air.")
    material = serializers.CharField(required=False, help_text="What a teleporter is inside.")
    inches = _Figure(required=False, help_text="Its thickness.")
    check = OptionalDie(help_text="A real die for the teleporter's roll.")


class PerilView(APIView):
    @extend_schema(request=NewPeril, responses=EncounterReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Starts a fall or a held breath, or resolves a teleport into a solid. Judge only."""
        seat, data = judged_at(request, encounter_id), valid(NewPeril, request.data)
        apply_peril(
            seat=seat,
            encounter_id=encounter_id,
            combatant_id=str(data["combatant"]),
            peril=Peril(data["peril"]),
            typed={name: data[name] for name in _INPUTS if name in data},
            at_once=data["at_once"],
            check=data.get("check"),
        )
        return Response(encounter_reply(seat, encounter_id))
