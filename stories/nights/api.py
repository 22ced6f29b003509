from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import Seat, judge_at, seat_at
from stories.nights import selectors, services
from stories.nights.models import CAPTION_LENGTH, HEADLINE_LENGTH, STORY_LENGTH
from stories.nights.selectors import FrontPage


class IssueEdit(Shape):
    version = Line(help_text="The issue’s `version` when you read it.")
    paper = Line(required=False)
    headline = Line(max_length=HEADLINE_LENGTH, required=False)
    story = serializers.CharField(max_length=STORY_LENGTH, allow_blank=True, required=False)
    pictured = serializers.BooleanField(required=False)
    caption = Line(max_length=CAPTION_LENGTH, required=False)


class Publishing(Shape):
    anyway = serializers.BooleanField(default=False, help_text="In spite of `held_back`.")


class TallyShape(Shape):
    id = serializers.UUIDField(help_text="The hero’s.")
    name = serializers.CharField()
    karma = serializers.IntegerField()
    popularity = serializers.IntegerField()


class BestMoment(Shape):
    sound = serializers.CharField()
    caption = serializers.CharField()


class IssueReply(Shape):
    id = serializers.UUIDField()
    number = serializers.IntegerField()
    paper = serializers.CharField()
    dated = serializers.DateField(help_text="In the story.")
    headline = serializers.CharField()
    story = serializers.CharField(help_text="Markdown.")
    published = serializers.BooleanField()
    picture = BestMoment(allow_null=True)
    tallies = TallyShape(many=True)
    text = serializers.CharField(help_text="All of it, to paste into a chat.")
    version = serializers.CharField(required=False, help_text="For the Judge.")
    held_back = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="For the Judge: words on it that tell of something since hidden or undone.",
    )


def _reply(seat: Seat, front: FrontPage) -> Any:
    own = ("id", "number", "paper", "dated", "headline", "story", "published")
    reply = {name: getattr(front.issue, name) for name in own}
    reply |= {"picture": front.picture, "tallies": front.tallies, "text": front.text}
    if seat.is_judge:
        reply |= {"version": front.issue.version, "held_back": front.held_back}
    return IssueReply(reply).data


def _issue(seat: Seat, issue_id: UUID, status: int = 200) -> Response:
    (front,) = selectors.front_pages(seat, [selectors.issue_for(seat, issue_id)])
    return Response(_reply(seat, front), status=status)


def _judge_at(request: Request, issue_id: UUID) -> Seat:
    seat, _ = selectors.issue_at(request, issue_id)
    seat.require_judge()
    return seat


class IssuesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(IssueReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The front pages that you may read, newest first."""
        seat, pages = seat_at(request, campaign_id), Pages()
        fronts = selectors.front_pages(seat, pages.cut(request, selectors.checked_issues(seat)))
        return pages.reply([_reply(seat, front) for front in fronts])

    @extend_schema(request=None, responses={201: IssueReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Ends the game night, and drafts its front page."""
        seat = judge_at(request, campaign_id)
        return _issue(seat, services.end_night(seat=seat).pk, 201)


class IssueView(APIView):
    @extend_schema(responses=IssueReply)
    def get(self, request: Request, issue_id: UUID) -> Response:
        return _issue(seat_at(request, issue_id, through="issues"), issue_id)

    @extend_schema(request=IssueEdit, responses=IssueReply)
    def patch(self, request: Request, issue_id: UUID) -> Response:
        """Answers 409 if the issue is no longer as you read it."""
        seat = _judge_at(request, issue_id)
        services.edit_issue(seat=seat, issue_id=issue_id, **valid(IssueEdit, request.data))
        return _issue(seat, issue_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, issue_id: UUID) -> Response:
        """A published one becomes a draft again, and a draft is thrown away."""
        services.withdraw_issue(seat=_judge_at(request, issue_id), issue_id=issue_id)
        return Response(status=204)


class RedraftView(APIView):
    @extend_schema(request=None, responses=IssueReply)
    def post(self, request: Request, issue_id: UUID) -> Response:
        """Writes it again in other words, in place of any edits."""
        seat = _judge_at(request, issue_id)
        services.redraft_issue(seat=seat, issue_id=issue_id)
        return _issue(seat, issue_id)


class PublishView(APIView):
    @extend_schema(request=Publishing, responses=IssueReply)
    def post(self, request: Request, issue_id: UUID) -> Response:
        seat = _judge_at(request, issue_id)
        services.publish_issue(seat=seat, issue_id=issue_id, **valid(Publishing, request.data))
        return _issue(seat, issue_id)
