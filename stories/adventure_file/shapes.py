"""The fields of an adventure file. They are the API's, with keys in place of ids."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.api.support import Line, Shape
from characters.api.shapes import NewCharacter
from characters.custom.shapes import Member, Text
from characters.faces.library import ICONS, LOOKS
from characters.importing.progress import StuntRecord
from characters.models import Kind
from characters.story.selectors import TEXT_LENGTH
from combat.api.crowds import PlightShape
from combat.api.scenes import NewCountdown, NewHazard, NewThing
from combat.differences.api import DifferenceShape
from combat.encounters.combatants import MAX_COMBATANTS, MAX_COPIES
from combat.maps.drawn import DRAWN_MAPS
from combat.maps.services import LABEL_LENGTH
from rules.areas import MAX_SIDE, MAX_STORIES, Spot, Terrain
from rules.awards import CRIMES
from rules.combat.initiative import ATTACK_INTENSITIES
from rules.combat.props import MAX_PROPS
from rules.combat.state import Defense, InitiativeMode, Side
from rules.stunts import ATTEMPTS_TO_MASTER
from rules.web.fields import MeasureField
from stories.adventure_file.links import MOST_FORMER_NAMES
from stories.adventures import shapes as api
from stories.adventures.models import CueKind
from stories.adventures.services import MOST_CAST, MOST_CUES, MOST_SCENES, NOTE_KINDS
from stories.notes import services as notes
from stories.schemes.plans import MOST_REVEALS
from stories.world import services as world
from stories.world.models import WorldKind

FORMAT = "uhweb-adventure"
VERSION = 2
"""Raise it with any new field, since a field that a site does not know is refused."""

MOST_NPCS = 200
MOST_ENTRIES = 200
MOST_NOTES = 500
MOST_ENCOUNTERS = 60
MOST_STUNTS = 200


class Strict(Shape):
    """A misspelled field would otherwise be lost without a word."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({min(unknown)[:40]: ["There is no such field."]})
        return super().to_internal_value(data)


class Several(serializers.ListField):
    """Stops at the first fault, and counts before it checks."""

    def __init__(self, child: Any, most: int) -> None:
        self.most = most
        super().__init__(child=child, default=list)

    def run_child_validation(self, data: Any) -> list[Any]:
        if not isinstance(data, list):
            self.fail("not_a_list", input_type=type(data).__name__)
        if len(data) > self.most:
            raise serializers.ValidationError(f"There may be {self.most} at most.")
        checked = []
        for number, item in enumerate(data):
            try:
                checked.append(self.child.run_validation(item))
            except serializers.ValidationError as error:
                raise serializers.ValidationError({number: error.detail}) from None  # type: ignore[dict-item]
        return checked


def _key(*, required: bool = False) -> Any:
    """It may take the place of any field that holds an id."""
    return Line() if required else Line(allow_blank=True, default="")


def _keys(most: int) -> Several:
    return Several(Line(), most)


def _former_names() -> Several:
    """The words by which texts link it, where those are not its name."""
    return Several(Line(max_length=200), MOST_FORMER_NAMES)


def _flag(*, default: bool = False) -> serializers.BooleanField:
    return serializers.BooleanField(default=default)


def _count() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_COPIES, default=1)


class Point(Strict):
    x = MeasureField(min_value=0, max_value=MAX_SIDE)
    y = MeasureField(min_value=0, max_value=MAX_SIDE)
    height = serializers.IntegerField(min_value=0, max_value=MAX_STORIES, default=0)


class Place(serializers.Field[Any, Any, Any, Any]):
    """An area's name, or a point."""

    def to_internal_value(self, data: Any) -> str | Spot:
        return data if isinstance(data, str) else Spot(**Point().run_validation(data))


class Emblem(Strict):
    icon = serializers.ChoiceField(list(ICONS), allow_blank=True, default="")
    colors = serializers.ChoiceField(list(LOOKS.colors), allow_blank=True, default="")


class Stunt(Strict):
    name = Line()
    power = Line(allow_blank=True)
    which = serializers.IntegerField(min_value=1, max_value=1000, default=1)
    attempts = serializers.IntegerField(min_value=0, max_value=ATTEMPTS_TO_MASTER, default=0)
    allowed = _flag(default=True)

    def validate(self, given: dict[str, Any]) -> StuntRecord:
        return StuntRecord(**given)


class Npc(Strict, NewCharacter):
    key = _key(required=True)
    kind = serializers.ChoiceField([Kind.NPC.value], default=Kind.NPC.value)
    emblem = Emblem(required=False)
    portrait = _key()
    villain = _flag()
    formerly = _former_names()
    stunts = Several(Stunt(), MOST_STUNTS)


class Entry(Strict):
    key = _key(required=True)
    kind = serializers.ChoiceField(WorldKind.values)
    name = Line()
    text = Text(world.TEXT_LENGTH)
    secret_text = Text(world.TEXT_LENGTH)
    formerly = _former_names()
    picture = _key()


class Note(Strict):
    key = _key(required=True)
    kind = serializers.ChoiceField([kind.value for kind in NOTE_KINDS])
    title = Line()
    text = Text(notes.TEXT_LENGTH)
    formerly = _former_names()
    picture = _key()


class Mark(Strict):
    at = Line()
    label = Line(max_length=LABEL_LENGTH, allow_blank=True, default="")  # type: ignore[assignment]
    terrain = Member(Terrain)


def _side_of_a_map() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_SIDE, required=False)


class Map(Strict):
    drawn = serializers.ChoiceField(list(DRAWN_MAPS), allow_blank=True, default="")
    columns = _side_of_a_map()
    rows = _side_of_a_map()
    ruler = _flag()
    marks = Several(Mark(), MAX_SIDE**2)
    picture = _key()


class Procedure(Strict):
    initiative = Member(InitiativeMode)
    declaring = _flag()
    approval = _flag()


class Habits(Strict):
    defense = Member(Defense)
    always_dodges = _flag()
    ask_defense = _flag()
    ask_karma = _flag()
    attacks = serializers.IntegerField(min_value=0, max_value=max(ATTACK_INTENSITIES), default=0)


class Plight(Strict, PlightShape):
    pass


class Difference(Strict, DifferenceShape):
    pass


class _Fighters(Strict):
    key = _key()
    count = _count()
    hidden = _flag()
    at = Place(required=False)
    group = _key()
    plight = Plight(required=False)


class Combatants(_Fighters):
    npc = _key(required=True)
    side = serializers.ChoiceField([side.value for side in Side], default=Side.FOES.value)
    alias = Line(allow_blank=True, default="")
    difference = Difference(required=False)
    habits = Habits(required=False)


class Crowd(_Fighters):
    name = Line()


class Thing(Strict, NewThing):
    page_only = ("area",)

    key = _key()
    at = Place(required=False)
    driver = _key()
    aboard = _keys(MAX_COMBATANTS)


class Hazard(Strict, NewHazard):
    key = _key()
    # An export names each area, where a Judge would type two corners.
    areas = Line(max_length=5 * MAX_SIDE**2, allow_blank=True, default="")
    on = _keys(MAX_COMBATANTS)


class Countdown(Strict, NewCountdown):
    key = _key()
    areas = Line(max_length=5 * MAX_SIDE**2, allow_blank=True, default="")
    reveals = _keys(MAX_COMBATANTS + MAX_PROPS)


class Encounter(Strict):
    key = _key(required=True)
    name = Line()
    notes = Text(TEXT_LENGTH)
    crime = serializers.ChoiceField(list(CRIMES), allow_blank=True, default="")
    procedure = Procedure(required=False)
    map = Map(required=False)
    heroes_at = Several(Place(), MAX_COMBATANTS)
    combatants = Several(Combatants(), MAX_COMBATANTS)
    crowds = Several(Crowd(), MAX_COMBATANTS)
    things = Several(Thing(), MAX_PROPS)
    hazards = Several(Hazard(), MAX_PROPS)
    countdowns = Several(Countdown(), MAX_PROPS)


class NoteCue(Strict, api.NoteCue):
    page_only = ()

    note = _key()
    picture = _key()


class SchemeCue(Strict, api.SchemeCue):
    reveals = _keys(MOST_REVEALS)


class RevealCue(Strict, api.RevealCue):
    reveals = _keys(MOST_REVEALS)


_CUES: dict[str, type[Shape]] = {
    kind: type(shape.__name__, (Strict, shape), {}) for kind, shape in api.CUE_SHAPES.items()
} | {
    CueKind.CLUE: NoteCue,
    CueKind.HANDOUT: NoteCue,
    CueKind.SCHEME: SchemeCue,
    CueKind.REVEAL: RevealCue,
}


class Cue(api.CueOfAKind):
    def __init__(self) -> None:
        super().__init__()
        self._kinds = {kind: shape() for kind, shape in _CUES.items()}

    def to_internal_value(self, data: Any) -> Any:
        return self._kinds[super().to_internal_value(data)["kind"]].run_validation(data)


class Scene(Strict, api.NewScene):
    page_only = ("new_place",)

    place = _key()
    cast = _keys(MOST_CAST)
    encounter = _key()
    cues = Several(Cue(), MOST_CUES)
    formerly = _former_names()


class AdventureFile(Strict, api.NewAdventure):
    formerly = _former_names()
    npcs = Several(Npc(), MOST_NPCS)
    world = Several(Entry(), MOST_ENTRIES)
    notes = Several(Note(), MOST_NOTES)
    encounters = Several(Encounter(), MOST_ENCOUNTERS)
    scenes = Several(Scene(), MOST_SCENES)
