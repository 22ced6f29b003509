"""Every route here is the Judge's."""

from uuid import UUID

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import PageQuery, Pages, page_shape, valid
from campaigns.errors import Refusal
from campaigns.seats import Seat, judge_at
from stories.adventures import playing, selectors, services, shapes
from stories.adventures.display import cards_of
from stories.adventures.forms import fields_of, plan_from
from stories.adventures.plans import plan_of
from stories.adventures.shapes import CUE_SHAPES, AdventureReply, CueReply, SceneReply

_ANY_CUE = PolymorphicProxySerializer(
    "NewCue", list(dict.fromkeys(CUE_SHAPES.values())), resource_type_field_name=None
)


def adventure_response(seat: Seat, adventure_id: UUID, status: int = 200) -> Response:
    adventure = selectors.adventure_for(seat, adventure_id)
    scenes = list(selectors.scenes_of(seat, adventure_id).select_related("place", "encounter"))
    reply = selectors.values_of(adventure) | {
        "id": adventure.pk,
        "scenes": list(map(shapes.scene_reply, cards_of(seat, scenes))),
        "version": selectors.version(adventure),
    }
    return Response(reply, status=status)


def _scene(seat: Seat, scene_id: UUID, status: int = 200) -> Response:
    (card,) = cards_of(seat, [selectors.scene_for(seat, scene_id)])
    return Response(shapes.scene_reply(card), status=status)


def _cue(seat: Seat, cue_id: UUID, status: int = 200) -> Response:
    (card,) = cards_of(seat, [selectors.cue_for(seat, cue_id).scene])
    found = next(each for each in card.cues if each.cue.pk == cue_id)
    return Response(shapes.cue_reply(found), status=status)


class AdventuresView(APIView):
    @extend_schema(parameters=[PageQuery], responses=page_shape(shapes.AdventureInBrief))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Newest first. Judge only, as is all about adventures."""
        pages, seat = Pages(), judge_at(request, campaign_id)
        listed = pages.cut(request, selectors.with_progress(selectors.visible_adventures(seat)))
        return pages.reply(shapes.AdventureInBrief(listed, many=True).data)

    @extend_schema(request=shapes.NewAdventure, responses={201: AdventureReply})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = judge_at(request, campaign_id)
        made = services.create_adventure(seat=seat, **valid(shapes.NewAdventure, request.data))
        return adventure_response(seat, made.pk, 201)


class AdventureView(APIView):
    @extend_schema(responses=AdventureReply)
    def get(self, request: Request, adventure_id: UUID) -> Response:
        return adventure_response(selectors.adventure_at(request, adventure_id)[0], adventure_id)

    @extend_schema(request=shapes.AdventureEdit, responses=AdventureReply)
    def patch(self, request: Request, adventure_id: UUID) -> Response:
        """Answers 409 if someone else has changed a field that you change."""
        seat, _ = selectors.adventure_at(request, adventure_id)
        wanted = valid(shapes.AdventureEdit, request.data)
        services.edit_adventure(seat=seat, adventure_id=adventure_id, **wanted)
        return adventure_response(seat, adventure_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, adventure_id: UUID) -> Response:
        """Its NPCs, places, encounters and notes stay."""
        seat, _ = selectors.adventure_at(request, adventure_id)
        services.remove_adventure(seat=seat, adventure_id=adventure_id)
        return Response(status=204)


class ScenesView(APIView):
    @extend_schema(request=shapes.NewScene, responses={201: SceneReply})
    def post(self, request: Request, adventure_id: UUID) -> Response:
        """Adds a scene at the end. It needs only a name."""
        seat, _ = selectors.adventure_at(request, adventure_id)
        values = valid(shapes.NewScene, request.data)
        return _scene(
            seat, services.add_scene(seat=seat, adventure_id=adventure_id, **values).pk, 201
        )


class SceneView(APIView):
    @extend_schema(responses=SceneReply)
    def get(self, request: Request, scene_id: UUID) -> Response:
        return _scene(selectors.scene_at(request, scene_id)[0], scene_id)

    @extend_schema(request=shapes.SceneEdit, responses=SceneReply)
    def patch(self, request: Request, scene_id: UUID) -> Response:
        """Answers 409 if someone else has changed a field that you change."""
        seat, _ = selectors.scene_at(request, scene_id)
        services.edit_scene(seat=seat, scene_id=scene_id, **valid(shapes.SceneEdit, request.data))
        return _scene(seat, scene_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, scene_id: UUID) -> Response:
        services.remove_scene(seat=selectors.scene_at(request, scene_id)[0], scene_id=scene_id)
        return Response(status=204)


class MoveSceneView(APIView):
    @extend_schema(request=shapes.Number, responses=AdventureReply)
    def post(self, request: Request, scene_id: UUID) -> Response:
        seat, scene = selectors.scene_at(request, scene_id)
        services.move_scene(seat=seat, scene_id=scene_id, **valid(shapes.Number, request.data))
        return adventure_response(seat, scene.adventure_id)


class SceneStatusView(APIView):
    @extend_schema(request=shapes.SceneStatus, responses=SceneReply)
    def post(self, request: Request, scene_id: UUID) -> Response:
        seat, _ = selectors.scene_at(request, scene_id)
        services.set_status(seat=seat, scene_id=scene_id, **valid(shapes.SceneStatus, request.data))
        return _scene(seat, scene_id)


class ReadOutView(APIView):
    @extend_schema(request=shapes.Again, responses=SceneReply)
    def post(self, request: Request, scene_id: UUID) -> Response:
        """Gives the players the read-aloud text, as a handout."""
        seat, _ = selectors.scene_at(request, scene_id)
        playing.read_out(seat=seat, scene_id=scene_id, **valid(shapes.Again, request.data))
        return _scene(seat, scene_id)


class SceneFightView(APIView):
    @extend_schema(request=shapes.NewSceneFight, responses={201: SceneReply})
    def post(self, request: Request, scene_id: UUID) -> Response:
        """Gives the scene a draft encounter, with the NPCs of its cast as the foes."""
        seat, _ = selectors.scene_at(request, scene_id)
        services.add_fight(
            seat=seat, scene_id=scene_id, **valid(shapes.NewSceneFight, request.data)
        )
        return _scene(seat, scene_id, 201)


class OpenFightView(APIView):
    @extend_schema(request=shapes.FightOpening, responses=SceneReply)
    def post(self, request: Request, scene_id: UUID) -> Response:
        """Puts the heroes in the scene’s encounter, and shows it to the players."""
        seat, _ = selectors.scene_at(request, scene_id)
        playing.open_fight(seat=seat, scene_id=scene_id, **valid(shapes.FightOpening, request.data))
        return _scene(seat, scene_id)


class CuesView(APIView):
    @extend_schema(request=_ANY_CUE, responses={201: CueReply})
    def post(self, request: Request, scene_id: UUID) -> Response:
        """Prepares something for the scene. The fields depend on `kind`."""
        seat, _ = selectors.scene_at(request, scene_id)
        kind = valid(shapes.CueOfAKind, request.data)["kind"]
        data = valid(CUE_SHAPES[kind], request.data)
        if kind in services.NOTE_KINDS:
            cue = services.add_note_cue(seat=seat, scene_id=scene_id, **data)
        else:
            cue = services.add_cue(
                seat=seat, scene_id=scene_id, plan=plan_from(kind, data), when=data["when"]
            )
        return _cue(seat, cue.pk, 201)


class CueView(APIView):
    @extend_schema(responses=CueReply)
    def get(self, request: Request, cue_id: UUID) -> Response:
        return _cue(selectors.cue_at(request, cue_id)[0], cue_id)

    @extend_schema(request=shapes.CueVersion, responses=CueReply)
    def patch(self, request: Request, cue_id: UUID) -> Response:
        """With `when`, or fields of its `plan`, where null clears one. 409 if it has changed."""
        seat, cue = selectors.cue_at(request, cue_id)
        given, plan = valid(shapes.CueVersion, request.data), plan_of(cue)
        if plan:
            fields = fields_of(plan) | dict(request.data.items()) | {"kind": cue.kind}
            data = valid(CUE_SHAPES[cue.kind], {k: v for k, v in fields.items() if v is not None})
            plan = plan_from(cue.kind, data)
        elif "when" not in given:
            raise Refusal("Edit the note itself.")
        services.edit_cue(seat=seat, cue_id=cue_id, plan=plan, **given)
        return _cue(seat, cue_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, cue_id: UUID) -> Response:
        services.remove_cue(seat=selectors.cue_at(request, cue_id)[0], cue_id=cue_id)
        return Response(status=204)


class MoveCueView(APIView):
    @extend_schema(request=shapes.Number, responses=SceneReply)
    def post(self, request: Request, cue_id: UUID) -> Response:
        seat, cue = selectors.cue_at(request, cue_id)
        services.move_cue(seat=seat, cue_id=cue_id, **valid(shapes.Number, request.data))
        return _scene(seat, cue.scene_id)


class PlayCueView(APIView):
    @extend_schema(request=shapes.Again, responses=CueReply)
    def post(self, request: Request, cue_id: UUID) -> Response:
        """Makes it happen, for everyone who is here tonight."""
        seat, _ = selectors.cue_at(request, cue_id)
        playing.play_cue(seat=seat, cue_id=cue_id, **valid(shapes.Again, request.data))
        return _cue(seat, cue_id)
