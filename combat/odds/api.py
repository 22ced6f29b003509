from uuid import UUID

import msgspec
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Shape, valid
from combat.access import judged_at
from combat.odds import services
from combat.odds.selectors import latest_report
from combat.odds.views import OddsForm


class NewOdds(FormShape):
    form = OddsForm

    wait = serializers.BooleanField(default=True, help_text="If false, follow it with GET.")


class OddsReply(Shape):
    status = serializers.CharField(help_text="running, done, canceled or failed")
    stale = serializers.BooleanField(help_text="The fight has changed since the run began.")
    seed = serializers.IntegerField()
    fights = serializers.IntegerField(help_text="Played. A huge fight stops short of those asked.")
    wins = serializers.DictField(child=serializers.IntegerField())
    draws = serializers.IntegerField()
    turns = serializers.DictField(child=serializers.IntegerField())
    forecast = serializers.DictField(allow_null=True)


class OddsView(APIView):
    @extend_schema(responses=OddsReply)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """The latest run. Judge only."""
        report = latest_report(judged_at(request, encounter_id), encounter_id)
        if report is None:
            raise Http404
        tally = msgspec.structs.asdict(report.tally)
        reply = {"status": report.status, "stale": report.stale, "seed": report.job.seed}
        return Response(
            OddsReply(tally | reply | {"forecast": msgspec.to_builtins(report.forecast)}).data
        )

    @extend_schema(request=NewOdds, responses=OddsReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Plays the fight out many times from its present state. Judge only."""
        seat = judged_at(request, encounter_id)
        data = valid(NewOdds, request.data)
        supervise = services.see_through if data.pop("wait") else services.see_through_in_background
        supervise(services.plan_run(seat=seat, encounter_id=encounter_id, **data))
        return self.get(request, encounter_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, encounter_id: UUID) -> Response:
        """Cancels the run."""
        services.cancel_run(seat=judged_at(request, encounter_id), encounter_id=encounter_id)
        return Response(status=204)
