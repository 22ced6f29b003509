from typing import Any

from rest_framework import serializers

from campaigns.api.support import Line as OneLine
from campaigns.api.support import Shape
from campaigns.seats import Seat
from characters.api.shapes import NewCharacter, build_reply
from characters.builder import rolling, sheets
from characters.builder.finishing import with_sheet_ids
from characters.builder.models import HeroDraft, Way
from characters.models import Kind
from rules.build import Build
from rules.creation.draft import Line, RollLine, Step
from rules.creation.tables import ORIGINS
from rules.editions import Edition
from rules.playable import playable, played_stats
from rules.stats import SECONDARIES


class Seeded(Shape):
    seed = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=-rolling.MAX_SEED,
        max_value=rolling.MAX_SEED,
        help_text="The same seed gives the same character. Default: a new one.",
    )


class Generate(Seeded):
    kind = serializers.ChoiceField(
        Kind.choices, default=Kind.HERO.value, help_text="An NPC is rolled as a villain."
    )
    offer = serializers.BooleanField(default=False, help_text="For any player to claim.")


class NewDraft(Shape):
    way = serializers.ChoiceField(Way.choices)
    kind = serializers.ChoiceField(Kind.choices, default=Kind.HERO.value)


class DraftRoll(Shape):
    key = serializers.CharField()
    die = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=100, help_text="A real die."
    )


class DraftChoice(Shape):
    key = serializers.CharField()
    value = serializers.CharField(allow_blank=True)


class DraftOrigin(Shape):
    origin = serializers.ChoiceField(list(ORIGINS))


class DraftStep(Shape):
    step = serializers.ChoiceField([step.value for step in Step])

    def validate_step(self, step: str) -> Step:
        return Step(step)


class DraftRollStep(DraftStep):
    die = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=100,
        help_text="A real die, for the first of the rolls.",
    )


class DraftFill(DraftStep):
    step = serializers.ChoiceField([step.value for step in Step], required=False)


class SheetSoFar(NewCharacter):
    name = OneLine(allow_blank=True, help_text="Needed by the time that it is finished.")


class DraftSheet(SheetSoFar):
    version = serializers.IntegerField(help_text="The draft’s, as you last read it.")


class DraftFinish(Shape):
    offer = serializers.BooleanField(default=False, help_text="For any player to claim.")
    anyway = serializers.BooleanField(default=False, help_text="Even over the budget or the cap.")


class Bring(Shape):
    campaign = serializers.UUIDField()
    move = serializers.BooleanField(default=False, help_text="Archives the original.")


class TableRow(Shape):
    low = serializers.IntegerField()
    high = serializers.IntegerField()
    result = serializers.CharField(source="label")


class ChoiceOption(Shape):
    value = serializers.CharField()
    text = serializers.CharField(source="label")
    summary = serializers.CharField()


class DraftLine(Shape):
    """A roll has `table`, `die`, `real` and `note`. A choice has `options`, `value` and `free`."""

    key = serializers.CharField()
    kind = serializers.CharField(help_text="roll or choice")
    step = serializers.CharField()
    text = serializers.CharField()
    result = serializers.CharField(allow_null=True)
    table = TableRow(many=True, required=False)
    die = serializers.IntegerField(required=False, allow_null=True)
    real = serializers.BooleanField(required=False)
    note = serializers.CharField(required=False)
    options = ChoiceOption(many=True, required=False)
    value = serializers.CharField(required=False, allow_null=True)
    free = serializers.BooleanField(required=False, help_text="Any short text will do.")


class PointCost(Shape):
    section = serializers.CharField()
    text = serializers.CharField(source="label")
    points = serializers.IntegerField()


class PointBudget(Shape):
    allowed = serializers.IntegerField()
    spent = serializers.IntegerField()
    left = serializers.IntegerField()
    cap = serializers.CharField(source="cap.label")
    costs = PointCost(many=True)
    problems = serializers.ListField(child=serializers.CharField())


class DraftSummary(Shape):
    id = serializers.UUIDField()
    campaign = serializers.UUIDField(source="campaign_id")
    way = serializers.ChoiceField(Way.choices)
    kind = serializers.ChoiceField(Kind.choices)
    name = serializers.CharField()
    version = serializers.IntegerField()
    updated_at = serializers.DateTimeField()


class DraftReply(DraftSummary):
    """Dice give `lines`, `pending`, `rerolls` and `seed`; the other ways `warnings`."""

    character = serializers.UUIDField(allow_null=True, help_text="Once it is finished.")
    sheet = SheetSoFar()
    lines = DraftLine(many=True, required=False)
    pending = DraftLine(required=False, allow_null=True, help_text="Null when nothing is left.")
    rerolls = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False, allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField(), required=False)
    budget = PointBudget(required=False)


class ThrownDie(Shape):
    text = serializers.CharField(source="label")
    die = serializers.IntegerField(allow_null=True)
    result = serializers.CharField()


class RecordedLine(ThrownDie):
    step = serializers.CharField()
    real = serializers.BooleanField()


class RecordReply(Shape):
    way = serializers.ChoiceField(Way.choices)
    lines = RecordedLine(many=True)
    rerolls = ThrownDie(many=True)
    seed = serializers.IntegerField(allow_null=True)
    seed_chosen = serializers.BooleanField()
    set_aside = serializers.IntegerField(help_text="Other characters rolled and not kept.")
    costs = PointCost(many=True)
    budget = serializers.IntegerField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())
    brought_in = serializers.BooleanField(help_text="Made outside this campaign.")


def draft_reply(seat: Seat, draft: HeroDraft) -> dict[str, Any]:
    reply = dict(DraftSummary(draft).data)
    reply["character"] = draft.character_id if draft.finished else None
    return reply | (_dice_reply(draft) if draft.way == Way.DICE else _sheet_reply(seat, draft))


def _played_reply(build: Build, edition: Edition) -> dict[str, Any]:
    halves = {half.value: build.score(half) for half in played_stats(edition, SECONDARIES)}
    return build_reply(playable(build, edition)) | {"secondaries": halves}


def _dice_reply(draft: HeroDraft) -> dict[str, Any]:
    progress = rolling.progress_of(draft)
    hero = progress.hero
    story = {"civilian_name": hero.civilian_name, "secret_identity": hero.secret_identity}
    return {
        "sheet": {"name": hero.name, "kind": draft.kind}
        | _played_reply(with_sheet_ids(hero.build), progress.draft.edition)
        | story,
        "lines": list(map(_line_reply, progress.lines)),
        "pending": _line_reply(progress.pending) if progress.pending else None,
        "rerolls": len(progress.draft.rerolls),
        "seed": draft.seed,
    }


def _line_reply(line: Line) -> dict[str, Any]:
    reply = {"key": line.key, "kind": line.kind, "step": line.step, "text": line.label}
    if isinstance(line, RollLine):
        return reply | {
            "result": line.row.label if line.row else None,
            "table": TableRow(line.table.rows, many=True).data,
            "die": line.die,
            "real": line.real,
            "note": line.note,
        }
    return reply | {
        "result": line.answer if line.answered else None,
        "options": ChoiceOption(line.options, many=True).data,
        "value": line.value,
        "free": line.free,
    }


def _sheet_reply(seat: Seat, draft: HeroDraft) -> dict[str, Any]:
    sheet = sheets.sheet_of(seat, draft)
    warnings, _, budget = sheets.appraise(seat, draft, sheet)
    named = {"name": sheet.name, "kind": sheet.kind, "unique": sheet.unique}
    karma = {} if sheet.karma is None else {"karma": sheet.karma}
    return {
        "sheet": named | karma | _played_reply(sheet.build, seat.campaign.edition) | sheet.story,
        "warnings": warnings,
        **({"budget": PointBudget(budget).data} if budget else {}),
    }
