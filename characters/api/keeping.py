"""Changing form, copying, and passing a hero from player to player."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, Shape, valid
from characters import ownership
from characters.access import controlled_at, kept_at
from characters.api.shapes import CharacterReply
from characters.api.views import reply_with
from characters.copying import copy_character
from characters.editing.services import take_form


class FormChoice(Shape):
    form = Line(allow_null=True, allow_blank=True, help_text="A form’s id. Null is the usual form.")


class Duplicate(Shape):
    name = Line(required=False)


class HandOver(Shape):
    player = Line(
        max_length=150, allow_null=True, help_text="A member’s name. Null leaves it to the Judge."
    )
    lend = serializers.BooleanField(default=False)


class FormView(APIView):
    @extend_schema(request=FormChoice, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Switches to an alternate form, or back."""
        seat, _ = controlled_at(request, character_id)
        form_id = valid(FormChoice, request.data)["form"] or ""
        take_form(seat=seat, character_id=character_id, form_id=form_id)
        return reply_with(seat, character_id)


class DuplicateView(APIView):
    @extend_schema(request=Duplicate, responses={201: CharacterReply})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Answers with the copy, which is unhurt and has starting Karma."""
        seat, _ = kept_at(request, character_id)
        copy = copy_character(
            seat=seat, character_id=character_id, **valid(Duplicate, request.data)
        )
        return reply_with(seat, copy.pk, 201)


class HandOverView(APIView):
    @extend_schema(request=HandOver, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Gives a hero to another player. A borrower only plays it, and reads no secrets."""
        seat, _ = kept_at(request, character_id)
        data = valid(HandOver, request.data)
        ownership.hand_over(
            seat=seat, character_id=character_id, player=data["player"] or "", lend=data["lend"]
        )
        return reply_with(seat, character_id)


class EndLoanView(APIView):
    @extend_schema(request=None, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        seat, _ = controlled_at(request, character_id)
        ownership.end_loan(seat=seat, character_id=character_id)
        return reply_with(seat, character_id)
