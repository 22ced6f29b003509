"""Using a power or a piece of gear by the name that it has on the sheet."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import DiceShape
from campaigns.api.support import Line, Shape, valid
from combat.access import table_at
from combat.api.attacks import AttackReply, CombatantId, combatant_ids, places_field, reply_to
from combat.play.by_name import Wish, carry_out
from combat.play.dice import EVERY_DIE
from rules.combat.actions import Act
from rules.combat.state import Defense
from rules.real_dice import HARM_DICE, RealDie


class PowerDice(DiceShape):
    dice = (*EVERY_DIE, *HARM_DICE, RealDie("resist", 100, "Another name for `check`"))


class NewPowerUse(Shape):
    user = CombatantId()
    power = Line(help_text="The name of a power or a piece of gear on the user's sheet.")
    on = serializers.BooleanField(
        allow_null=True, default=None, help_text="Switches it. `false` also lets go of it."
    )
    targets = combatant_ids(default=list)
    use = Line(default="", allow_blank=True, help_text="By name. Left out, its first on others.")
    choice = Line(default="", allow_blank=True, help_text="One of the move's `choices`.")
    places = places_field()
    note = Line(default="", allow_blank=True, help_text="A question for the Judge.")
    karma = serializers.BooleanField(default=False)
    burn_out = serializers.BooleanField(default=False)
    defense = serializers.ChoiceField(list(Defense), required=False, help_text="Judge only.")
    force = serializers.BooleanField(default=False, help_text="Judge only.")
    dice = PowerDice(required=False, help_text="Those that it does not roll are left unused.")


class PowerReply(AttackReply):
    entry = serializers.UUIDField(allow_null=True, help_text="Null if it was so already.")


class PowersView(APIView):
    @extend_schema(request=NewPowerUse, responses=PowerReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Switches a power, or uses it. From the Judge it asks nobody anything."""
        seat, table = table_at(request, encounter_id)
        data = valid(NewPowerUse, request.data)
        wish = Wish(data.pop("power"), data.pop("on"), data.pop("use"))
        dice = dict(data.pop("dice", {}))
        if "resist" in dice:
            dice["check"] = dice.pop("resist")
        data |= {name: tuple(data[name]) for name in ("targets", "places")}
        act = Act(actors=(data.pop("user"),), **data)
        if played := carry_out(seat, table, wish, act, dice):
            return reply_to(seat, encounter_id, played)
        return Response(dict.fromkeys(PowerReply().fields) | {"lines": []})
