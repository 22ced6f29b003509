from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, PageQuery, Pages, Partial, Shape, page_shape, valid
from campaigns.errors import Refusal
from campaigns.seats import Seat, judge_at, seat_at
from characters.calls.api import STATS
from characters.rolls.api import RollReply, edges_field, roll_reply
from combat.scenes.shapes import TaskShape
from rules.web.fields import RankField
from stories.schemes import services
from stories.schemes.forms import SchemeForm, TaskForm, checked_plan
from stories.schemes.models import Scheme
from stories.schemes.plans import MOST_REVEALS, MOST_UNITS, UNITS, Plan
from stories.schemes.reveals import prepared
from stories.schemes.selectors import dial_of, scheme_at, scheme_for, visible_schemes

SCHEME_UNITS = list(UNITS)


class NewScheme(FormShape):
    form = SchemeForm

    unit = serializers.ChoiceField(SCHEME_UNITS, default="days")
    stat = serializers.ChoiceField(
        STATS, required=False, allow_null=True, help_text="The task’s roll. With none, no task."
    )
    intensity = RankField(required=False, allow_null=True)
    reveals = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=MOST_REVEALS,
        required=False,
        help_text="Draft encounters, and unshared leads, clues and handouts.",
    )


class SchemeEdit(Partial, NewScheme):
    needs = ("version",)

    amount = serializers.IntegerField(
        min_value=1, max_value=MOST_UNITS, required=False, help_text="From now."
    )
    version = Line()


class SchemeEnd(Shape):
    foiled = serializers.BooleanField(default=False, help_text="Otherwise it is called off.")


class SchemeTry(FormShape):
    form = TaskForm

    edges = edges_field()


class SchemeReply(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    due = serializers.CharField(help_text="In the story, with no time zone.")
    left = serializers.IntegerField(help_text="Seconds.")
    outcome = serializers.CharField(allow_null=True, help_text="foiled, called_off or ran_out")
    consequence = serializers.CharField(help_text="For players, blank until it has happened.")
    task = TaskShape(allow_null=True)
    successes = serializers.IntegerField(help_text="Those so far.")
    secret = serializers.BooleanField(required=False, help_text="For the Judge.")
    popularity = serializers.IntegerField(required=False, help_text="For the Judge.")
    reveals = serializers.ListField(required=False, help_text="For the Judge.")
    version = serializers.CharField(required=False, help_text="For the Judge.")


def _reply(seat: Seat, scheme: Scheme) -> dict[str, Any]:
    dial = dial_of(seat, scheme)
    reply = {name: getattr(dial, name) for name in ("id", "name", "consequence", "task")} | {
        "due": dial.due.isoformat(),
        "left": 0 if scheme.outcome else scheme.due - seat.campaign.clock,
        "outcome": scheme.outcome or None,
        "successes": scheme.successes,
    }
    if seat.is_judge:
        reply |= {
            key: getattr(scheme, key) for key in ("secret", "popularity", "reveals", "version")
        }
    return dict(SchemeReply(reply).data)


def _plan(seat: Seat, given: dict[str, Any], standing: Plan | None = None) -> Plan:
    if set(map(str, given.get("reveals", ()))) - {each.id for each in prepared(seat)}:
        raise Refusal("Name only what the players do not have yet.", field="reveals")
    return checked_plan(given, standing)


class SchemesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(SchemeReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The countdowns on the game clock that you know of, by when they are due."""
        seat, pages = seat_at(request, campaign_id), Pages()
        return pages.reply([_reply(seat, s) for s in pages.cut(request, visible_schemes(seat))])

    @extend_schema(request=NewScheme, responses={201: SchemeReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = judge_at(request, campaign_id)
        scheme = services.start_scheme(seat=seat, plan=_plan(seat, valid(NewScheme, request.data)))
        return Response(_reply(seat, scheme), status=201)


class SchemeView(APIView):
    @extend_schema(responses=SchemeReply)
    def get(self, request: Request, scheme_id: UUID) -> Response:
        return Response(_reply(*scheme_at(request, scheme_id)))

    @extend_schema(request=SchemeEdit, responses=SchemeReply)
    def patch(self, request: Request, scheme_id: UUID) -> Response:
        """Answers 409 unless `version` is the scheme's own."""
        seat, scheme = scheme_at(request, scheme_id)
        seat.require_judge()
        given = valid(SchemeEdit, request.data)
        changed = services.change_scheme(
            seat=seat,
            scheme_id=scheme_id,
            version=given["version"],
            plan=_plan(seat, given, scheme.plan),
            rewind="amount" in given,
        )
        return Response(_reply(seat, changed))


class EndSchemeView(APIView):
    @extend_schema(request=SchemeEnd, responses=SchemeReply)
    def post(self, request: Request, scheme_id: UUID) -> Response:
        """Stops it with no consequence. One that is over is taken off the campaign's page."""
        seat, _ = scheme_at(request, scheme_id)
        seat.require_judge()
        services.end_scheme(seat=seat, scheme_id=scheme_id, **valid(SchemeEnd, request.data))
        return Response(_reply(seat, scheme_for(seat, scheme_id)))


class SchemeTriesView(APIView):
    @extend_schema(request=SchemeTry, responses=RollReply)
    def post(self, request: Request, scheme_id: UUID, character_id: UUID) -> Response:
        """A hero's roll at its task, once a game day. Spend declared Karma as on any roll."""
        seat, _ = scheme_at(request, scheme_id)
        given = valid(SchemeTry, request.data)
        entry = services.try_task(
            seat=seat, scheme_id=scheme_id, character_id=character_id, **given
        )
        return roll_reply(seat, character_id, entry)
