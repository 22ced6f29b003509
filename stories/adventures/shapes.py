"""Adventures, scenes and cues as the API reads and writes them. An adventure file shares these."""

from typing import Any, ClassVar

from rest_framework import serializers

from campaigns.api.form_shapes import FormShape
from campaigns.api.support import Line, Shape
from characters.calls.services import MOST_HEROES
from stories.adventures import forms, selectors
from stories.adventures.display import CueCard, SceneCard
from stories.adventures.models import CueKind, Status, When
from stories.adventures.plans import plan_of
from stories.adventures.services import MOST_CAST
from stories.schemes.api import NewScheme
from stories.schemes.plans import MOST_REVEALS


def _version() -> Line:
    return Line(help_text="The `version` that you read.")


def _id(help_text: str) -> serializers.UUIDField:
    return serializers.UUIDField(required=False, allow_null=True, help_text=help_text)


def _ids(most: int, help_text: str) -> serializers.ListField:
    child = serializers.UUIDField()
    return serializers.ListField(child=child, max_length=most, required=False, help_text=help_text)


class NewAdventure(FormShape):
    form = forms.AdventureForm


class AdventureEdit(NewAdventure):
    name = Line(required=False)
    version = _version()


class NewScene(FormShape):
    form = forms.SceneForm

    place = _id("A place in the campaign’s world.")
    cast = _ids(MOST_CAST, "Characters.")
    encounter = _id("Its fight.")


class SceneEdit(NewScene):
    name = Line(required=False)
    version = _version()


class SceneStatus(Shape):
    status = serializers.ChoiceField(Status.choices)


class Number(FormShape):
    form = forms.NumberForm


class Again(FormShape):
    form = forms.AgainForm


class NewSceneFight(FormShape):
    form = forms.FightForm


class FightOpening(Shape):
    heroes = _ids(MOST_HEROES, "Default: all who are here tonight.")


class CueOfAKind(Shape):
    kind = serializers.ChoiceField(CueKind.choices)
    when = serializers.ChoiceField(When.choices, default=When.ALWAYS.value, help_text=When.__doc__)


class CueVersion(Shape):
    version = _version()
    when = serializers.ChoiceField(When.choices, required=False)


class CallCue(FormShape, CueOfAKind):
    form = forms.CallForm


class CountdownCue(FormShape, CueOfAKind):
    form = forms.CountdownForm


class AwardCue(FormShape, CueOfAKind):
    form = forms.AwardForm

    deed = serializers.ChoiceField([deed.key for deed in forms.FIXED_DEEDS], required=False)


class SchemeCue(NewScheme, CueOfAKind):
    pass


class FoilCue(FormShape, CueOfAKind):
    form = forms.FoilForm


class TimeCue(FormShape, CueOfAKind):
    form = forms.TimeForm


class RevealCue(FormShape, CueOfAKind):
    form = forms.RevealForm

    reveals = _ids(MOST_REVEALS, "Places, organizations and leads.")


class NoteCue(FormShape, CueOfAKind):
    """Either `note`, or the `title` of a new one."""

    form = forms.NoteForm
    page_only: ClassVar[tuple[str, ...]] = ("picture",)

    note = _id("A clue or handout that is written already.")


CUE_SHAPES: dict[str, type[Shape]] = {
    CueKind.CALL: CallCue,
    CueKind.CLUE: NoteCue,
    CueKind.HANDOUT: NoteCue,
    CueKind.COUNTDOWN: CountdownCue,
    CueKind.SCHEME: SchemeCue,
    CueKind.AWARD: AwardCue,
    CueKind.FOIL: FoilCue,
    CueKind.REVEAL: RevealCue,
    CueKind.TIME: TimeCue,
}


class CueReply(CueOfAKind):
    id = serializers.UUIDField()
    title = serializers.CharField()
    plan = serializers.DictField(help_text="The fields that it was made with.")
    note = _id("A clue’s or a handout’s.")
    done = serializers.BooleanField()
    made = _id("The call, countdown or scheme that it began.")
    version = serializers.CharField()


class SceneReply(NewScene):
    page_only = ("new_place",)

    id = serializers.UUIDField()
    adventure = serializers.UUIDField()
    status = serializers.ChoiceField(Status.choices)
    read_out = serializers.BooleanField()
    cues = CueReply(many=True)
    version = serializers.CharField()


class AdventureInBrief(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    scene_count = serializers.IntegerField()
    scenes_left = serializers.IntegerField()


class AdventureReply(NewAdventure):
    id = serializers.UUIDField()
    scenes = SceneReply(many=True)
    version = serializers.CharField()


def cue_reply(card: CueCard) -> dict[str, Any]:
    cue, plan = card.cue, plan_of(card.cue)
    return {
        "id": cue.pk,
        "kind": cue.kind,
        "when": cue.when,
        "title": card.title,
        "plan": forms.fields_of(plan) if plan else {},
        "note": cue.note_id,
        "done": bool(card.stamp),
        "made": cue.made,
        "version": selectors.version(cue),
    }


def scene_reply(card: SceneCard) -> dict[str, Any]:
    scene = card.scene
    return selectors.values_of(scene) | {
        "id": scene.pk,
        "adventure": scene.adventure_id,
        "cast": [character.pk for character in card.cast],
        "status": scene.status,
        "read_out": scene.read_out,
        "cues": list(map(cue_reply, card.cues)),
        "version": selectors.version(scene),
    }
