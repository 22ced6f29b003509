from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import models
from campaigns.api.support import PageQuery, Pages, Shape, page_shape
from campaigns.api.views import Campaign
from campaigns.invitations import selectors, services
from campaigns.seats import judge_at, user_of


class Invitation(Shape):
    id = serializers.UUIDField()
    code = serializers.CharField()
    path = serializers.SerializerMethodField(help_text="The page on which a player joins.")
    created_at = serializers.DateTimeField()

    def get_path(self, invitation: models.Invitation) -> str:
        return reverse("join", args=[invitation.code])


class InvitationsView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(Invitation))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The invitations that are still open. Judge only."""
        pages = Pages()
        invitations = pages.cut(request, selectors.open_invitations(judge_at(request, campaign_id)))
        return pages.reply(Invitation(invitations, many=True).data)

    @extend_schema(request=None, responses={201: Invitation})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Makes an invitation that any number of players may accept. Judge only."""
        invitation = services.create_invitation(seat=judge_at(request, campaign_id))
        return Response(Invitation(invitation).data, status=201)


class InvitationView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, invitation_id: UUID) -> Response:
        """Revokes it. Those who have joined stay. Judge only."""
        services.revoke_invitation(seat=judge_at(request, campaign_id), invitation_id=invitation_id)
        return Response(status=204)


class AcceptView(APIView):
    @extend_schema(request=None, responses=Campaign)
    def post(self, request: Request, code: str) -> Response:
        """Joins the campaign as a player. Accepting again changes nothing."""
        return Response(Campaign(services.accept_invitation(user=user_of(request), code=code)).data)
