"""How a character was made: every die, reroll and point, as they stood on the day."""

import msgspec
from msgspec.structs import replace

from campaigns.seats import Seat
from characters.access import require_keeping
from characters.bodies import plain
from characters.builder.models import CreationRecord, Way
from characters.models import Character
from rules.build import Build
from rules.creation.dice_method import Progress
from rules.creation.draft import STEP_NEEDS, Feature, Reroll, RollLine, Step, has
from rules.creation.points import Cost
from rules.editions import Edition

_SET_ASIDE = "Not played in this edition"


class RecordLine(msgspec.Struct, frozen=True):
    step: Step
    label: str
    result: str
    die: int | None = None
    """None for a choice."""
    real: bool = False
    needs: Feature | None = None


class Record(msgspec.Struct, frozen=True, kw_only=True):
    way: Way
    build: Build
    lines: tuple[RecordLine, ...] = ()
    rerolls: tuple[Reroll, ...] = ()
    seed: int | None = None
    seed_chosen: bool = False
    set_aside: int = 0
    """The other characters whom the maker rolled for this one's place."""
    costs: tuple[Cost, ...] = ()
    budget: int | None = None
    warnings: tuple[str, ...] = ()
    brought_in: bool = False
    """It was made outside this campaign, perhaps under other table rules."""

    @property
    def spent(self) -> int:
        return sum(cost.points for cost in self.costs)

    @property
    def real_dice(self) -> int:
        return sum(line.real for line in self.lines)

    def shown_in(self, edition: Edition) -> "Record":
        """Without naming what the edition lacks. Rerolls and points still add up as they did."""
        asked = (x for x in self.lines if has(edition, x.needs or STEP_NEEDS.get(x.step)))
        rerolls = (
            each if has(edition, each.needs) else replace(each, label=_SET_ASIDE, result="A roll")
            for each in self.rerolls
        )
        costs = [cost for cost in self.costs if edition.quirks or cost.section != "quirks"]
        if hidden := self.spent - sum(cost.points for cost in costs):
            costs.append(Cost("quirks", "", _SET_ASIDE, hidden))
        return replace(self, lines=tuple(asked), rerolls=tuple(rerolls), costs=tuple(costs))


def lines_of(progress: Progress) -> tuple[RecordLine, ...]:
    """Of a finished draft. Offers that were passed over are left out."""
    origin = progress.draft.origin
    lines = [RecordLine(Step.ORIGIN, "Origin", origin)] if origin else []
    for line in progress.all_lines:
        if isinstance(line, RollLine):
            assert line.row is not None
            rolled = (line.row.label, line.die, line.real)
            lines.append(RecordLine(line.step, line.label, *rolled, needs=line.needs))
        elif line.value != line.default:
            lines.append(RecordLine(line.step, line.label, line.answer, needs=line.needs))
    return tuple(lines)


def keep_record(character: Character, record: Record) -> None:
    CreationRecord.objects.create(character=character, document=plain(record))


def record_for(seat: Seat, character: Character) -> Record | None:
    """For the Judge and the character's own player, since it holds the civilian name."""
    require_keeping(seat, character)
    stored = CreationRecord.objects.filter(character=character).values_list("document", flat=True)
    return next((msgspec.convert(document, Record) for document in stored), None)
