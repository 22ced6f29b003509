from collections.abc import Callable
from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, Shape, page_shape, valid
from campaigns.api.views import Campaign
from campaigns.seats import seat_at, user_of
from campaigns.services import personal_seat
from characters.access import character_at
from characters.api.shapes import CharacterReply, build_from, check_played
from characters.api.views import reply_with
from characters.builder import drafts, finishing, rolling, sheets
from characters.builder.api import shapes
from characters.builder.bringing import bring_character, require_taking
from characters.builder.records import record_for
from characters.custom.selectors import shelves_of
from characters.editing.sections import story_in

DICE_ROUTES: dict[str, tuple[Callable[..., None], type[Shape], str]] = {
    "roll": (rolling.roll, shapes.DraftRoll, "Makes the pending roll."),
    "reroll": (rolling.reroll, shapes.DraftRoll, "Replaces a die. The record keeps the old one."),
    "roll-step": (rolling.roll_step, shapes.DraftRollStep, "Rolls a step, as far as a choice."),
    "choose": (rolling.choose, shapes.DraftChoice, "Answers a choice, or changes its answer."),
    "origin": (rolling.choose_origin, shapes.DraftOrigin, "Picks the origin in place of a roll."),
    "fill": (rolling.fill, shapes.DraftFill, "Rolls and chooses the rest of a step, or of all."),
    "everything": (rolling.roll_everything, shapes.Seeded, "Rolls a whole new character."),
}


def _draft_reply(request: Request, draft_id: UUID, status: int = 200) -> Response:
    return Response(shapes.draft_reply(*drafts.draft_at(request, draft_id)), status=status)


class PersonalCampaignView(APIView):
    @extend_schema(request=None, responses=Campaign)
    def post(self, request: Request) -> Response:
        """Where your characters live outside any campaign. It is made on first use."""
        return Response(Campaign(personal_seat(user=user_of(request))).data)


class GenerateView(APIView):
    @extend_schema(request=shapes.Generate, responses={201: CharacterReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Rolls and saves a whole character. Its record has the seed."""
        seat = seat_at(request, campaign_id)
        character = finishing.generate(seat=seat, **valid(shapes.Generate, request.data))
        return reply_with(seat, character.pk, 201)


class DraftsView(APIView):
    @extend_schema(
        operation_id="drafts_list",
        parameters=[PageQuery],
        responses=page_shape(shapes.DraftSummary),
    )
    def get(self, request: Request) -> Response:
        """The drafts that you have begun and not finished."""
        pages = Pages()
        found = pages.cut(request, drafts.drafts_of(user_of(request)))
        return pages.reply(shapes.DraftSummary(found, many=True).data)


class NewDraftView(APIView):
    @extend_schema(request=shapes.NewDraft, responses={201: shapes.DraftReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Starts a draft, or answers with one like it that you have not touched yet."""
        seat = seat_at(request, campaign_id)
        draft = drafts.start_draft(seat=seat, **valid(shapes.NewDraft, request.data))
        return _draft_reply(request, draft.pk, 201)


class DraftView(APIView):
    @extend_schema(responses=shapes.DraftReply)
    def get(self, request: Request, draft_id: UUID) -> Response:
        return _draft_reply(request, draft_id)

    @extend_schema(request=shapes.DraftSheet, responses=shapes.DraftReply)
    def put(self, request: Request, draft_id: UUID) -> Response:
        """Saves a points or typed draft. Answers 409 if it has changed since `version`."""
        seat, draft = drafts.draft_at(request, draft_id)
        data = valid(shapes.DraftSheet, request.data)
        if "kind" not in request.data:
            data["kind"] = draft.kind
        version, build = data.pop("version"), build_from(data, shelves_of(seat))
        check_played(build, seat.campaign.edition)
        story = {field: data.pop(field) for field in story_in(data)}
        sheet = sheets.Sheet(build=build, story=story, **data)
        sheets.save_sheet(seat=seat, draft_id=draft_id, sheet=sheet, version=version)
        return _draft_reply(request, draft_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, draft_id: UUID) -> Response:
        seat, _ = drafts.draft_at(request, draft_id)
        drafts.discard_draft(seat=seat, draft_id=draft_id)
        return Response(status=204)


def dice_view(route: str) -> type[APIView]:
    service, shape, description = DICE_ROUTES[route]

    class DiceView(APIView):
        @extend_schema(request=shape, responses=shapes.DraftReply, description=description)
        def post(self, request: Request, draft_id: UUID) -> Response:
            seat, _ = drafts.draft_at(request, draft_id)
            service(seat=seat, draft_id=draft_id, **valid(shape, request.data))
            return _draft_reply(request, draft_id)

    return DiceView


class FinishView(APIView):
    @extend_schema(request=shapes.DraftFinish, responses={201: CharacterReply})
    def post(self, request: Request, draft_id: UUID) -> Response:
        """Puts the character on the roster."""
        seat, _ = drafts.draft_at(request, draft_id)
        data = valid(shapes.DraftFinish, request.data)
        character = finishing.finish_draft(seat=seat, draft_id=draft_id, **data)
        return reply_with(seat, character.pk, 201)


class RecordView(APIView):
    @extend_schema(responses=shapes.RecordReply)
    def get(self, request: Request, character_id: UUID) -> Response:
        """How a character from the builder was made. For the Judge and its own player."""
        seat, character = character_at(request, character_id)
        record = record_for(seat, character)
        if record is None:
            raise Http404
        return Response(shapes.RecordReply(record.shown_in(seat.campaign.edition)).data)


class BringView(APIView):
    @extend_schema(request=shapes.Bring, responses={201: CharacterReply})
    def post(self, request: Request, character_id: UUID) -> Response:
        """Copies or moves your character to another of your campaigns."""
        seat, character = character_at(request, character_id)
        require_taking(seat, character)
        data = valid(shapes.Bring, request.data)
        to = seat_at(request, data["campaign"])
        copy = bring_character(seat=seat, character_id=character_id, to=to, move=data["move"])
        return reply_with(to, copy.pk, 201)
