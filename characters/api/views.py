from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Line, PageQuery, Pages, Shape, page_shape, valid
from campaigns.seats import Seat, seat_at
from characters import ownership, services
from characters.access import character_at, character_for, controlled_at, kept_at
from characters.api.shapes import (
    CharacterEdit,
    CharacterReply,
    NewCharacter,
    build_from,
    character_reply,
    check_played,
)
from characters.bodies import played_build_of
from characters.custom.selectors import shelves_of
from characters.editing.sections import story_in
from characters.editing.services import edit_sheet
from characters.karma.services import MAX_AWARD, adjust_karma
from characters.models import Visibility
from characters.roster.page import SORT_CHOICES
from characters.roster.selectors import search_roster


def reply_with(seat: Seat, character_id: UUID, status: int = 200) -> Response:
    return Response(character_reply(seat, character_for(seat, character_id)), status=status)


class RosterQuery(PageQuery):
    archived = serializers.BooleanField(default=False)
    q = Line(default="", allow_blank=True, help_text="Words in a name, player, team or tag.")
    team = Line(default="")
    tag = Line(default="")
    sort = serializers.ChoiceField(
        SORT_CHOICES, default="", help_text="Leaves out NPCs whose numbers you may not see."
    )


class Reveal(Shape):
    visibility = serializers.ChoiceField(Visibility.choices, default=Visibility.KNOWN.value)


class KarmaAward(Shape):
    amount = serializers.IntegerField(min_value=-MAX_AWARD, max_value=MAX_AWARD)
    reason = Line(allow_blank=True, default="")


class CharactersView(APIView):
    @extend_schema(parameters=[RosterQuery], responses=page_shape(CharacterReply))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The roster: heroes, and the NPCs that you may see."""
        seat = seat_at(request, campaign_id)
        query = valid(RosterQuery, request.query_params)
        filters = {name: query[name] for name in query.keys() - {"limit", "offset"}}
        pages = Pages()
        roster = search_roster(seat, **filters).select_related("dossier", "lender")
        characters = pages.cut(request, roster)
        return pages.reply([character_reply(seat, character) for character in characters])

    @extend_schema(request=NewCharacter, responses={201: CharacterReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = seat_at(request, campaign_id)
        data = valid(NewCharacter, request.data)
        build = build_from(data, shelves_of(seat))
        story = {field: data.pop(field) for field in story_in(data)}
        character = services.create_character(seat=seat, build=build, story=story, **data)
        return reply_with(seat, character.pk, 201)


class CharacterView(APIView):
    @extend_schema(responses=CharacterReply)
    def get(self, request: Request, character_id: UUID) -> Response:
        return Response(character_reply(*character_at(request, character_id)))

    @extend_schema(request=CharacterEdit, responses=CharacterReply)
    def patch(self, request: Request, character_id: UUID) -> Response:
        """Edits the sheet. Answers 409 if a section that you change is no longer as you read it."""
        seat, character = kept_at(request, character_id)
        data = valid(CharacterEdit, request.data)
        versions, sent = data.pop("versions"), list(data)
        build = build_from(data, shelves_of(seat), played_build_of(character))
        check_played(build, seat.campaign.edition)
        changes = {field: data[field] if field in data else getattr(build, field) for field in sent}
        edit_sheet(seat=seat, character_id=character_id, changes=changes, versions=versions)
        return reply_with(seat, character_id)

    @extend_schema(responses={200: CharacterReply})
    def delete(self, request: Request, character_id: UUID) -> Response:
        """Archives the character. Nothing is erased."""
        seat, _ = controlled_at(request, character_id)
        services.set_archived(seat=seat, character_id=character_id, archived=True)
        return reply_with(seat, character_id)


class UnarchiveView(APIView):
    @extend_schema(request=None, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        seat, _ = controlled_at(request, character_id)
        services.set_archived(seat=seat, character_id=character_id, archived=False)
        return reply_with(seat, character_id)


class RevealView(APIView):
    @extend_schema(request=Reveal, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Sets how much players see of an NPC. Judge only."""
        seat, _ = controlled_at(request, character_id)
        services.set_visibility(seat=seat, character_id=character_id, **valid(Reveal, request.data))
        return reply_with(seat, character_id)


class KarmaView(APIView):
    @extend_schema(request=KarmaAward, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Awards Karma, or with a negative amount takes it. Judge only."""
        seat, _ = controlled_at(request, character_id)
        adjust_karma(seat=seat, character_id=character_id, **valid(KarmaAward, request.data))
        return reply_with(seat, character_id)


class OfferView(APIView):
    @extend_schema(request=None, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        """Offers a hero with no player for anyone to claim. Judge only."""
        return self._set(request, character_id, offered=True)

    @extend_schema(responses={200: CharacterReply})
    def delete(self, request: Request, character_id: UUID) -> Response:
        return self._set(request, character_id, offered=False)

    def _set(self, request: Request, character_id: UUID, *, offered: bool) -> Response:
        seat, _ = controlled_at(request, character_id)
        ownership.set_offered(seat=seat, character_id=character_id, offered=offered)
        return reply_with(seat, character_id)


class ClaimView(APIView):
    @extend_schema(request=None, responses=CharacterReply)
    def post(self, request: Request, character_id: UUID) -> Response:
        seat, _ = character_at(request, character_id)
        ownership.claim(seat=seat, character_id=character_id)
        return reply_with(seat, character_id)
