"""An encounter, as the API answers with it."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from campaigns.api.support import Shape
from campaigns.seats import Seat, seat_of
from characters.api.shapes import ConditionShape, GaugeShape
from characters.hyper.selectors import hyper_lines
from characters.hyper.shapes import HyperShape
from combat.access import commands, plays, table_for
from combat.order_view import Row, order_of
from combat.play.dice import Attempt, dice_for
from combat.play.pending import pending_of
from combat.scenes.shapes import ChaseShape, CountdownShape, HazardShape, ThingShape, scene_reply
from combat.table import Table
from combat.tracker.aiming import choices_of
from combat.tracker.page import step_of
from combat.tracker.questions import asking
from rules.combat.actions import Act
from rules.combat.moves import Move, common_moves, pressing_moves, sheet_moves
from rules.combat.scene.deeds import openings
from rules.combat.state import Fighter, InitiativeMode


class ProcedureShape(Shape):
    initiative = serializers.ChoiceField(
        list(InitiativeMode), required=False, help_text="Always `sides` in classic."
    )
    declaring = serializers.BooleanField(required=False)
    approval = serializers.BooleanField(required=False)


class HealthShape(Shape):
    """Either `current` and `max`, or for a foe whom a player sees, only `word`."""

    current = serializers.IntegerField(required=False)
    max = serializers.IntegerField(required=False)
    word = serializers.CharField(required=False)


class MoveShape(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    dice = serializers.ListField(
        child=serializers.CharField(), help_text="The real dice that you may give with it."
    )
    choices = serializers.DictField(required=False, help_text="What `choice` may be, with labels.")


class CombatantShape(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    side = serializers.CharField()
    fights_for = serializers.CharField(help_text="Its side, or its controller's.")
    active = serializers.ListField(
        child=serializers.CharField(),
        help_text="Its powers that are on. Of a foe, a player gets only what shows: `Giant`.",
    )
    initiative = serializers.IntegerField(allow_null=True)
    up = serializers.BooleanField(help_text="May act now.")
    health = HealthShape()
    conditions = ConditionShape(many=True)
    character = serializers.UUIDField(allow_null=True)
    moves = MoveShape(many=True, required=False, help_text="For those whom you command.")
    hyper = HyperShape(many=True, required=False, help_text="For those whom you command.")
    hidden = serializers.BooleanField(required=False, help_text="For the Judge.")
    alias = serializers.CharField(required=False, help_text="For the Judge.")


class QuestionShape(Shape):
    id = serializers.UUIDField()
    topic = serializers.CharField()
    combatant = serializers.UUIDField()
    waiting_for = serializers.CharField()
    choices = serializers.ListField(
        child=serializers.CharField(), help_text="The first is the default. Empty unless yours."
    )


class EncounterSummary(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    status = serializers.CharField(help_text="draft, ready, running, paused or finished")
    turn = serializers.IntegerField()


class EncounterReply(EncounterSummary):
    step = serializers.CharField(help_text="declare, act, extra actions or wrap up")
    procedure = ProcedureShape()
    crime = serializers.CharField(required=False, help_text="For the Judge.")
    combatants = CombatantShape(many=True)
    things = ThingShape(many=True, help_text="Vehicles among them.")
    hazards = HazardShape(many=True)
    countdowns = CountdownShape(many=True)
    chases = ChaseShape(many=True)
    question = QuestionShape(allow_null=True)


def encounter_reply(seat: Seat, encounter_id: UUID) -> dict[str, Any]:
    # A write may have moved the clock since the seat was taken.
    seat = seat_of(seat.user, seat.campaign.pk)
    table, public = table_for(seat, encounter_id), not seat.is_judge
    return dict(EncounterSummary(table.encounter).data) | {
        **({} if public else {"crime": table.encounter.crime}),
        "step": step_of(table, public=public).lower(),
        "procedure": ProcedureShape(table.fight.procedure).data
        | {"initiative": table.fight.next_mode},
        "combatants": [_combatant(seat, table, row) for row in order_of(table, public=public).rows],
        **scene_reply(table.fight, public=public),
        "question": _question(seat, table),
    }


def _combatant(seat: Seat, table: Table, row: Row) -> dict[str, Any]:
    reply: dict[str, Any] = {
        "id": row.id,
        "name": row.name,
        "side": row.side,
        "fights_for": row.fights_for,
        "active": list(dict.fromkeys(on.power for on in row.active)),
        "initiative": row.initiative,
        "up": row.up,
        "health": GaugeShape(row.health).data if row.health else {"word": row.word},
        "conditions": ConditionShape(row.conditions, many=True).data,
        "character": row.character_id,
    }
    fighter = table.fight.fighters[row.id]
    if plays(seat, table, fighter):
        moves = [
            *pressing_moves(table.fight, fighter),
            *sheet_moves(fighter),
            *common_moves(fighter),
        ]
        reply["moves"] = [_move(seat, table, fighter, move) for move in moves] + [
            _move(seat, table, fighter, each.move)
            | ({"choices": each.choices} if each.choices else {})
            for each in openings(table.fight, fighter)
        ]
    if commands(seat, table, fighter):
        lines = hyper_lines(fighter, table.fight.edition, table.fight.now)
        reply["hyper"] = HyperShape(lines, many=True).data
    return reply | {"hidden": row.hidden, "alias": row.alias} if seat.is_judge else reply


def _move(seat: Seat, table: Table, fighter: Fighter, move: Move) -> dict[str, Any]:
    dice = dice_for(Attempt(fighter, Act(actors=()), move), by_judge=seat.is_judge)
    reply: dict[str, Any] = {"id": move.id, "name": move.name, "dice": [die.name for die in dice]}
    choices = choices_of(seat, table, fighter, move)
    return reply | {"choices": choices} if choices else reply


def _question(seat: Seat, table: Table) -> dict[str, Any] | None:
    view, flight = asking(seat, table), pending_of(table.encounter)
    if view is None or flight is None or flight.question is None:
        return None
    return {
        "id": view.id,
        "topic": view.topic,
        "combatant": flight.question.fighter,
        "waiting_for": view.waiting_for,
        "choices": flight.question.choices if view.mine else (),
    }
