from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, page_shape, valid
from campaigns.seats import Seat, seat_at
from characters.access import character_for, controlled_at, judged_at
from characters.karma import pools, selectors, services
from characters.karma.accounts import reach_of, standing_of
from characters.karma.api import Decision
from characters.karma.models import DrawRule
from rules.web.base import listed


class PoolRule(Shape):
    rule = serializers.ChoiceField(DrawRule.choices)


class NewPool(Shape):
    name = Line()
    rule = serializers.ChoiceField(DrawRule.choices, default=DrawRule.FREELY)


class PoolChoice(Shape):
    pool = serializers.UUIDField()


class KarmaAmount(Shape):
    amount = serializers.IntegerField(min_value=1, max_value=services.MAX_AWARD)


class Villainy(Shape):
    villain = serializers.BooleanField()


class PoolShape(NewPool):
    id = serializers.UUIDField()
    karma = serializers.IntegerField(source="account.balance")


class PoolWithMembers(Shape):
    pool = PoolShape()
    members = serializers.ListField(child=serializers.UUIDField())


class StandingShape(Villainy):
    karma = serializers.IntegerField()
    advancement_pool = serializers.IntegerField()
    pool = PoolShape(allow_null=True)
    drawable = serializers.IntegerField(help_text="What a roll may take from the pool now.")
    asked = serializers.IntegerField(help_text="A draw that waits for the Judge.")


def standing_reply(seat: Seat, character_id: UUID) -> Response:
    character = character_for(seat, character_id)
    standing = standing_of(character)
    reply = {
        "villain": standing.villain,
        "karma": character.karma.balance,
        "advancement_pool": standing.savings.balance,
        "pool": standing.pool,
        "drawable": reach_of(character).pooled,
        "asked": standing.asked,
    }
    return Response(StandingShape(reply).data)


def _apply(
    request: Request, seat: Seat, character_id: UUID, act: Callable[..., object], body: type[Shape]
) -> Response:
    act(seat=seat, character_id=character_id, **valid(body, request.data))
    return standing_reply(seat, character_id)


class PoolsView(APIView):
    @extend_schema(responses=page_shape(PoolWithMembers))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        seat = seat_at(request, campaign_id)
        heroes = selectors.heroes_with_standing(seat)
        found = [
            {"pool": pool, "members": [h.character.pk for h in heroes if h.is_in(pool)]}
            for pool in pools.open_pools(seat)
        ]
        return listed(PoolWithMembers, found)


class StandingView(APIView):
    @extend_schema(responses=StandingShape)
    def get(self, request: Request, character_id: UUID) -> Response:
        """Own Karma, the advancement pool and the team's pool."""
        return standing_reply(controlled_at(request, character_id)[0], character_id)

    @extend_schema(request=Villainy, responses=StandingShape)
    def patch(self, request: Request, character_id: UUID) -> Response:
        """A villain earns with the signs reversed. Judge only."""
        seat, _ = judged_at(request, character_id)
        return _apply(request, seat, character_id, services.set_villain, Villainy)


class SavingsView(APIView):
    @extend_schema(request=KarmaAmount, responses=StandingShape)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Moves own Karma into the advancement pool."""
        seat, _ = controlled_at(request, character_id)
        return _apply(request, seat, character_id, services.set_aside, KarmaAmount)


class PoolView(APIView):
    @extend_schema(request=NewPool, responses=StandingShape)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Founds a pool."""
        seat, _ = controlled_at(request, character_id)
        return _apply(request, seat, character_id, pools.found_pool, NewPool)

    @extend_schema(request=PoolChoice, responses=StandingShape)
    def put(self, request: Request, character_id: UUID) -> Response:
        """Joins a pool."""
        seat, _ = controlled_at(request, character_id)
        pool_id = valid(PoolChoice, request.data)["pool"]
        pools.join_pool(seat=seat, character_id=character_id, pool_id=pool_id)
        return standing_reply(seat, character_id)

    @extend_schema(request=PoolRule, responses=StandingShape)
    def patch(self, request: Request, character_id: UUID) -> Response:
        """Changes the pool's rule."""
        seat, _ = controlled_at(request, character_id)
        return _apply(request, seat, character_id, pools.set_rule, PoolRule)

    @extend_schema(responses={200: StandingShape})
    def delete(self, request: Request, character_id: UUID) -> Response:
        """Leaves the pool, with an equal share."""
        seat, _ = controlled_at(request, character_id)
        pools.leave_pool(seat=seat, character_id=character_id)
        return standing_reply(seat, character_id)


class GiftsView(APIView):
    @extend_schema(request=KarmaAmount, responses=StandingShape)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Gives own Karma to the pool."""
        seat, _ = controlled_at(request, character_id)
        return _apply(request, seat, character_id, pools.give_to_pool, KarmaAmount)


class DrawView(APIView):
    @extend_schema(request=KarmaAmount, responses=StandingShape)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Asks the Judge for leave to draw, where the pool's rule requires it."""
        seat, _ = controlled_at(request, character_id)
        return _apply(request, seat, character_id, pools.ask_to_draw, KarmaAmount)

    @extend_schema(request=Decision, responses=StandingShape)
    def patch(self, request: Request, character_id: UUID) -> Response:
        """Answers the request. Judge only."""
        seat, _ = judged_at(request, character_id)
        return _apply(request, seat, character_id, pools.decide_draw, Decision)
