from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import seat_at
from characters.inquiries import selectors, services
from characters.inquiries.models import ANSWER_LENGTH


class InquiryAnswer(Shape):
    answer = serializers.CharField(max_length=ANSWER_LENGTH)


class InquiryReply(Shape):
    id = serializers.UUIDField()
    character = serializers.UUIDField(source="character_id")
    question = serializers.CharField()
    answer = serializers.CharField(help_text="Blank while it waits for the Judge.")
    read = serializers.BooleanField()


class InquiriesView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(InquiryReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What powers have asked the Judge, newest first. A player gets only their own."""
        pages = Pages()
        asked = pages.cut(request, selectors.inquiries_for(seat_at(request, campaign_id)))
        return pages.reply(InquiryReply(asked, many=True).data)


class AnswerInquiryView(APIView):
    @extend_schema(request=InquiryAnswer, responses=InquiryReply)
    def post(self, request: Request, inquiry_id: UUID) -> Response:
        """Answers that player alone. Judge only."""
        seat, _ = selectors.inquiry_at(request, inquiry_id)
        seat.require_judge()
        answer = valid(InquiryAnswer, request.data)["answer"]
        services.answer_inquiry(seat=seat, inquiry_id=inquiry_id, answer=answer)
        return Response(InquiryReply(selectors.inquiry_for(seat, inquiry_id)).data)


class ReadInquiryView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, inquiry_id: UUID) -> Response:
        """Takes the answer off the foot of the player's pages. It stays on the sheet."""
        seat, _ = selectors.inquiry_at(request, inquiry_id)
        services.put_away(seat=seat, inquiry_id=inquiry_id)
        return Response(status=204)
