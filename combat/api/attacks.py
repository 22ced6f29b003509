from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.form_shapes import ApiField, DiceShape, FormShape
from campaigns.api.support import Line, Shape, valid
from campaigns.api.views import JournalLine
from campaigns.errors import Refusal
from campaigns.journal.lines import load_event
from campaigns.journal.reading import story_of
from campaigns.seats import Seat
from characters.rolls.api import edges_field
from combat.access import encounter_at
from combat.api.shapes import QuestionShape, encounter_reply
from combat.encounters.combatants import MAX_COMBATANTS
from combat.play import services
from combat.play.dice import EVERY_DIE
from combat.tracker.forms import ActForm, AnswerForm
from rules.attack_forms import AttackForm, Effect
from rules.combat.actions import Act
from rules.combat.aiming import MAX_PLACES
from rules.combat.events import Attacked
from rules.combat.moves import SceneMove
from rules.combat.scene.events import Attempted, Effort, Rescued, Steered
from rules.combat.state import Defense
from rules.combat.tactics import TACTICS
from rules.mechanics import Outcome
from rules.real_dice import HARM_DICE
from rules.stats import Stat
from rules.web.fields import RankField


class CombatantId(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> Any:
        return str(super().to_internal_value(data))


def combatant_ids(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=CombatantId(), max_length=MAX_COMBATANTS, **kwargs)


def places_field() -> serializers.ListField:
    words = "Areas of the map, such as `C2`: where it is aimed, what it fills or where it leads."
    return serializers.ListField(child=Line(), max_length=MAX_PLACES, default=list, help_text=words)


class AttackDice(DiceShape):
    dice = (*EVERY_DIE, *HARM_DICE)


class NewAttack(FormShape):
    form = ActForm
    page_only = ("actors", "also", "patient", "guard", *ActForm.DICE)

    attacker = CombatantId()
    target = CombatantId(required=False)
    type = serializers.ChoiceField(
        list(AttackForm), required=False, help_text="In place of `move`: the best of this type."
    )
    more_attackers = combatant_ids(default=list, help_text="They attack one by one.")
    more_targets = combatant_ids(default=list)
    tactics = serializers.ListField(
        child=serializers.ChoiceField(list(TACTICS)), max_length=len(TACTICS), default=list
    )
    edges = edges_field()
    places = places_field()
    thrower = CombatantId(required=False)
    intensity = RankField(required=False)
    resisted_by = serializers.ChoiceField(list(Stat), required=False)
    outcome = serializers.ChoiceField(list(Outcome), required=False)
    defense = serializers.ChoiceField(
        list(Defense), required=False, help_text="Judge only. Nobody is then asked anything."
    )
    dice = AttackDice(required=False, help_text="Each of the attacker's `moves` lists its own.")
    into = CombatantId(required=False, help_text="The thing that a slam sends its victim toward.")

    def get_fields(self) -> dict[str, ApiField]:
        words = "A thing to throw (type `BT`, the default) or to swing (`BA`)."
        return super().get_fields() | {"with": CombatantId(required=False, help_text=words)}


class NewAnswer(FormShape):
    form = AnswerForm


class AttackReply(Shape):
    """The first blow, or roll in the scene. All is null with neither, or during a question."""

    color = serializers.CharField(allow_null=True, help_text="Null if the defense settled it.")
    effect = serializers.CharField(allow_null=True)
    damage = serializers.IntegerField(allow_null=True, help_text="Null to a player, for a foe.")
    entry = serializers.UUIDField()
    lines = JournalLine(many=True)
    question = QuestionShape(allow_null=True)


def reply_to(seat: Seat, encounter_id: UUID, played: services.Played) -> Response:
    story = story_of(seat, played.entry)
    events = list(map(load_event, story.events))
    blow = next((event for event in events if isinstance(event, Attacked)), None)
    untold = blow is None or (blow.target.veiled and not seat.is_judge)
    reply = {
        "color": blow and blow.color,
        "effect": blow and blow.effect,
        "damage": None if untold or blow is None else blow.dealt or 0,
        "entry": story.id,
        "lines": story.lines,
        "question": encounter_reply(seat, encounter_id)["question"] if played.waiting else None,
    }
    deed = next((e for e in events if isinstance(e, Attempted | Rescued | Steered)), None)
    if deed and not blow:
        breaking = isinstance(deed, Attempted) and deed.effort is Effort.BREAK
        words = (Effect.MISS, Effect.BREAK) if breaking else ("failure", "success")
        reply |= {"color": deed.roll and deed.roll.color, "effect": words[deed.success]}
    return Response(AttackReply(reply).data)


def _way_to_wield(form: str | None) -> str:
    if form not in (None, AttackForm.BLUNT_THROW, AttackForm.BLUNT):
        raise Refusal("A thing is thrown (BT) or swung (BA).", field="type")
    return SceneMove.SWING if form == AttackForm.BLUNT else SceneMove.HURL


class AttacksView(APIView):
    @extend_schema(request=NewAttack, responses=AttackReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Any use of a turn. With neither `type` nor `move`, the attacker's hardest attack."""
        seat = encounter_at(request, encounter_id)
        data = valid(NewAttack, request.data)
        dice = data.pop("dice", {})
        if missile := data.pop("with", None):
            data |= {"move": _way_to_wield(data.pop("type", None)), "choice": missile}
        action = Act(
            actors=(data.pop("attacker"), *data.pop("more_attackers")),
            targets=tuple(filter(None, [data.pop("target", ""), *data.pop("more_targets")])),
            form=data.pop("type", None),
            tactics=tuple(data.pop("tactics")),
            edges=tuple(data.pop("edges")),
            places=tuple(data.pop("places")),
            **data,
        )
        played = services.perform(
            seat=seat,
            encounter_id=encounter_id,
            action=action,
            dice=dice,
            unasked="defense" in data,
        )
        return reply_to(seat, encounter_id, played)


class AnswerView(APIView):
    @extend_schema(request=NewAnswer, responses=AttackReply)
    def post(self, request: Request, encounter_id: UUID) -> Response:
        """Answers the open question. The first answer wins."""
        seat = encounter_at(request, encounter_id)
        data = valid(NewAnswer, request.data)
        played = services.answer(
            seat=seat, encounter_id=encounter_id, question_id=data.pop("question"), **data
        )
        return reply_to(seat, encounter_id, played)
