from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from campaigns.api.views import Member
from campaigns.members import services
from campaigns.models import Role
from campaigns.seats import judge_at, seat_at


class RoleChange(Shape):
    role = serializers.ChoiceField(Role.choices)


class MemberView(APIView):
    @extend_schema(request=RoleChange, responses=Member)
    def patch(self, request: Request, campaign_id: UUID, member_id: UUID) -> Response:
        """Makes a member a Judge or a player. Judge only."""
        seat = judge_at(request, campaign_id)
        change = valid(RoleChange, request.data)
        return Response(Member(services.set_role(seat=seat, member_id=member_id, **change)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, member_id: UUID) -> Response:
        """Removes a member, who keeps copies of their heroes, and revokes open invitations."""
        services.remove_member(seat=judge_at(request, campaign_id), member_id=member_id)
        return Response(status=204)


class HandOverView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID, member_id: UUID) -> Response:
        """The member becomes a Judge, and you a player. Judge only."""
        services.hand_over(seat=judge_at(request, campaign_id), member_id=member_id)
        return Response(status=204)


class LeaveView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Leaves, with copies of your heroes. The last Judge cannot."""
        services.leave(seat=seat_at(request, campaign_id))
        return Response(status=204)
