from collections.abc import Mapping, Sequence
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.seats import Seat
from characters.bodies import plain
from combat.access import fighter_for
from combat.changes import changing, check_not_over, check_nothing_pending, report
from combat.models import Combatant
from combat.profiles import difference_of
from combat.settling import settle
from rules.build import Gear
from rules.catalogs import GEAR
from rules.differences import Difference, in_words
from rules.editions import Edition
from rules.events import Event, Who
from rules.stats import Stat

MAX_COLUMNS = 6
MAX_HEALTH = 1000
MAX_GEAR = 6
USEFUL_GEAR = {e.name: e for e in GEAR if e.mechanics and e.category != "Vehicles"}


class Differed(Event, frozen=True, tag="encounter.differed"):
    """For the Judge alone."""

    who: Who
    ways: tuple[str, ...]


@describes(Differed)
def _differed(event: Differed, edition: Edition) -> Line:
    if not event.ways:
        return Line("{} is like the rest again.", (Name(event.who.name),))
    return Line("{} differs from the rest: {}.", (Name(event.who.name), ", ".join(event.ways)))


def can_differ(row: Combatant) -> bool:
    return row.is_copy and row.character.is_npc


def require_copy(row: Combatant) -> None:
    if not can_differ(row):
        raise Refusal(f"{row.character} is one of a kind. Edit the sheet instead.")


def set_difference(
    *,
    seat: Seat,
    encounter_id: UUID,
    combatant_id: UUID | str,
    name: str = "",
    columns: Mapping[Stat, int] | None = None,
    health: int = 0,
    gear: Sequence[str] = (),
) -> None:
    """Replaces the whole difference, so with nothing given the copy is like the rest again."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        row = table.rows[fighter.id]
        require_copy(row)
        check_not_over(table.encounter)
        check_nothing_pending(table.encounter)
        before = difference_of(row)
        after = new_difference(before, name=name, columns=columns, health=health, gear=gear)
        if after != before:
            row.difference = plain(after)
            report(draft, table, Differed(fighter.who, in_words(after)))
            if table.encounter.running:
                settle(draft, table.encounter)


def new_difference(
    before: Difference,
    *,
    name: str = "",
    columns: Mapping[Stat, int] | None = None,
    health: int = 0,
    gear: Sequence[str] = (),
) -> Difference:
    shifts = {Stat(stat): count for stat, count in (columns or {}).items() if count}
    return Difference(name=name, columns=shifts, health=health, gear=_issued(gear, before))


def _issued(names: Sequence[str], before: Difference) -> tuple[Gear, ...]:
    """What the copy has already keeps its id, and with it the shots fired."""
    items = {}
    held = {item.name: item for item in before.gear}
    for name in names:
        entry = GEAR.find(name)
        if entry is None or entry.name not in USEFUL_GEAR:
            raise Refusal(f"The catalog has no weapon or armor called “{name}”.", field="gear")
        items[entry.name] = held.get(entry.name) or entry.item()
    if len(items) > MAX_GEAR:
        raise Refusal(f"A copy can be given {MAX_GEAR} items at most.", field="gear")
    return tuple(items.values())
