from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import selectors, services
from campaigns.api.support import Line, PageQuery, Pages, Partial, Shape, page_shape, valid
from campaigns.journal import reading, undo
from campaigns.models import Role
from campaigns.seats import Seat, action_key_of, judge_at, seat_at, seat_of_member, user_of
from rules.editions import CORE, EDITIONS
from rules.house_rules import idle_options
from rules.options import MOST_POINTS, RANK_CAPS
from rules.ranks import Rank
from rules.web.base import house_rule_fields
from rules.web.fields import RankField


class CampaignOptions(Shape):
    strict_knockouts = serializers.BooleanField(required=False)
    damage_spills_over = serializers.BooleanField(required=False)
    kill_by_intensity = serializers.BooleanField(required=False)
    count_ammunition = serializers.BooleanField(required=False)
    advancement_needs_approval = serializers.BooleanField(required=False)
    classic_healing = serializers.BooleanField(required=False)
    lowest_numbers = serializers.BooleanField(required=False)
    rank_conditionals = serializers.BooleanField(required=False)
    points_budget = serializers.IntegerField(required=False, min_value=1, max_value=MOST_POINTS)
    rank_cap = RankField(required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | house_rule_fields()

    def validate_rank_cap(self, rank: Rank) -> str:
        if rank not in RANK_CAPS:
            raise serializers.ValidationError(f"The cap must be {RANK_CAPS[0].label} or higher.")
        return rank.label


class NewCampaign(Shape):
    name = Line()
    edition = serializers.ChoiceField(list(EDITIONS), default=CORE.key)


class CampaignChange(Partial, NewCampaign):
    options = CampaignOptions(required=False)
    archived = serializers.BooleanField(required=False)


class CampaignsQuery(PageQuery):
    archived = serializers.BooleanField(default=False, help_text="The archived ones instead.")


class Campaign(Shape):
    id = serializers.UUIDField(source="campaign.pk")
    name = serializers.CharField(source="campaign.name")
    edition = serializers.CharField(source="campaign.edition_key")
    options = CampaignOptions(
        source="campaign.options", help_text="Less those that mean nothing in its edition."
    )
    archived = serializers.BooleanField(source="campaign.archived")
    role = serializers.SerializerMethodField()
    revision = serializers.IntegerField(help_text="Rises with each change that you may see.")

    def to_representation(self, seat: Seat) -> dict[str, Any]:
        reply = super().to_representation(seat)
        for name in idle_options(seat.campaign.edition):
            del reply["options"][name]
        return reply

    def get_role(self, seat: Seat) -> str:
        return Role.JUDGE if seat.is_judge else Role.PLAYER


class Member(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField(source="user.username")
    role = serializers.CharField()


class JournalLine(Shape):
    text = serializers.CharField()
    details = serializers.ListField(child=serializers.CharField())


class JournalEntry(Shape):
    id = serializers.UUIDField()
    actor = serializers.CharField()
    time = serializers.DateTimeField()
    text = serializers.CharField(source="headline")
    lines = JournalLine(many=True)
    events = serializers.ListField(child=serializers.DictField())
    undone = serializers.BooleanField()


class Undo(Shape):
    entry = serializers.UUIDField(default=None, allow_null=True, help_text="Default: the latest.")


class Redo(Shape):
    entry = serializers.UUIDField()


class CampaignsView(APIView):
    @extend_schema(
        operation_id="campaigns_list", parameters=[CampaignsQuery], responses=page_shape(Campaign)
    )
    def get(self, request: Request) -> Response:
        """Your campaigns."""
        pages, archived = Pages(), valid(CampaignsQuery, request.query_params)["archived"]
        listed = selectors.memberships_of(user_of(request)).filter(campaign__archived=archived)
        memberships = pages.cut(request, listed)
        return pages.reply(Campaign(map(seat_of_member, memberships), many=True).data)

    @extend_schema(request=NewCampaign, responses={201: Campaign})
    def post(self, request: Request) -> Response:
        """Makes a campaign, with you as its Judge."""
        seat = services.create_campaign(
            user=user_of(request),
            action_key=action_key_of(request),
            **valid(NewCampaign, request.data),
        )
        return Response(Campaign(seat).data, status=201)


class CampaignView(APIView):
    @extend_schema(responses=Campaign)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(Campaign(seat_at(request, campaign_id)).data)

    @extend_schema(request=CampaignChange, responses=Campaign)
    def patch(self, request: Request, campaign_id: UUID) -> Response:
        """Changes the name, edition or table rules, or archives it. Judge only."""
        seat = judge_at(request, campaign_id)
        services.change_settings(seat=seat, **valid(CampaignChange, request.data))
        return self.get(request, campaign_id)


class MembersView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(Member))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        pages = Pages()
        members = pages.cut(request, selectors.members(seat_at(request, campaign_id)))
        return pages.reply(Member(members, many=True).data)


class UndoView(APIView):
    @extend_schema(request=Undo, responses=JournalEntry)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Undoes an entry and the rest of its action, and answers with that entry."""
        seat = seat_at(request, campaign_id)
        entry = undo.undo(seat=seat, entry_id=valid(Undo, request.data)["entry"])
        return Response(JournalEntry(reading.story_of(seat, entry)).data)


class RedoView(APIView):
    @extend_schema(request=Redo, responses=JournalEntry)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Puts an undone entry back in effect, with the same dice. Judge only."""
        seat = judge_at(request, campaign_id)
        entry = undo.redo(seat=seat, entry_id=valid(Redo, request.data)["entry"])
        return Response(JournalEntry(reading.story_of(seat, entry)).data)
