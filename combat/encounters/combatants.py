"""Who is in an encounter, and how much of them the table sees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from secrets import token_hex
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.access import visible_characters
from characters.bodies import plain
from characters.models import Character, Vitals
from combat.access import fighter_for, require_command
from combat.changes import (
    changing,
    check_nobody_fights_twice,
    check_not_over,
    check_nothing_pending,
    report,
)
from combat.events import Arranged
from combat.models import Combatant, Encounter
from combat.naming import give_number, who_in
from combat.settling import follow_through
from combat.table import Table, load_table
from rules.combat.actions import Dismiss, Reinforce
from rules.combat.events import Deed, Did
from rules.combat.order import unit_of
from rules.combat.props import Task
from rules.combat.state import Defense, Habits, Side

MAX_COMBATANTS = 500
MAX_COPIES = 200


@dataclass(frozen=True, kw_only=True)
class Entrant:
    character: UUID
    side: Side | None = None
    """Left out, heroes join the heroes and NPCs the foes."""
    count: int = 1
    hidden: bool = False
    alias: str = ""
    group: bool = True
    """Copies roll initiative once and attack together."""
    plight: Task | None = None
    """The roll that it takes to rescue a bystander."""


def add_combatants(*, seat: Seat, encounter_id: UUID, entrants: Sequence[Entrant]) -> list[str]:
    seat.require_judge()
    if not entrants:
        raise Refusal("Choose someone to add.")
    with changing(seat, encounter_id) as (draft, table):
        encounter = table.encounter
        check_not_over(encounter)
        if len(table.rows) + sum(entrant.count for entrant in entrants) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds {MAX_COMBATANTS} combatants at most.", field="count")
        batches = [_admit(draft, encounter, entrant) for entrant in entrants]
        draft.flush()
        check_nobody_fights_twice(encounter)
        table = load_table(encounter, draft.campaign, draft)
        for batch in batches:
            follow_through(draft, table, Reinforce(batch))
    return [key for batch in batches for key in batch]


def _admit(draft: Draft, encounter: Encounter, entrant: Entrant) -> tuple[str, ...]:
    # A crowd's sheet is kept in the archive.
    crowds = Q(unique=False) if entrant.side == Side.BYSTANDERS else Q()
    roster = visible_characters(draft.seat).filter(Q(archived=False) | crowds)
    character = roster.filter(pk=entrant.character).first()
    if character is None:
        raise Refusal("That character is not on the roster.", field="character")
    if character.unique and entrant.count > 1:
        raise Refusal(f"{character} is one of a kind, so there are no copies.", field="count")
    if character.owner_id and (entrant.hidden or entrant.alias):
        raise Refusal("A player’s hero cannot be hidden from the players.", field="hidden")
    _check_side(character, entrant.side)
    present = Combatant.objects.filter(encounter=encounter, present=True)
    if character.unique and present.filter(character=character).exists():
        raise Refusal(f"{character} is already in this fight.", field="character")
    details = {
        "side": entrant.side or (Side.FOES if character.is_npc else Side.HEROES),
        "group": token_hex(8) if entrant.group and entrant.count > 1 else "",
        "hidden": entrant.hidden,
        "alias": entrant.alias,
        "habits": _usual_habits(character),
        "plight": plain(entrant.plight) if entrant.side == Side.BYSTANDERS else None,
    }
    return tuple(
        str(enlist(draft, encounter, character, **details).pk) for _ in range(entrant.count)
    )


def _check_side(character: Character, side: Side | None) -> None:
    if side == Side.BYSTANDERS and character.owner_id:
        raise Refusal("A player’s hero cannot be a bystander.", field="side")


def _usual_habits(character: Character) -> Any:
    """A hero keeps the standing orders of their last fight."""
    if character.is_npc:
        return plain(Habits())
    earlier = Combatant.objects.filter(character=character, encounter__started_at__isnull=False)
    last = earlier.order_by("-encounter__started_at").first()
    return last.habits if last else plain(Habits(ask_karma=True))


def enlist(draft: Draft, encounter: Encounter, character: Character, **details: Any) -> Combatant:
    own_wounds = not character.unique
    vitals = draft.create(Vitals(campaign=draft.campaign)) if own_wounds else character.vitals
    position = Combatant.objects.filter(encounter=encounter).count()
    combatant = Combatant(
        encounter=encounter, character=character, vitals=vitals, position=position, **details
    )
    give_number(encounter, combatant)
    # Not the character itself: its sheet would then list an entry about a masked foe.
    draft.uses(character.vitals)
    return draft.create(combatant)


def remove_combatant(*, seat: Seat, encounter_id: UUID, combatant_id: UUID) -> None:
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        check_nothing_pending(table.encounter)
        report(draft, table, Did((fighter.who,), Deed.LEFT))
        if table.encounter.over:
            table.rows[fighter.id].present = False
        else:
            follow_through(draft, table, Dismiss((fighter.id,)))


def stage_combatant(
    *,
    seat: Seat,
    encounter_id: UUID,
    combatant_id: UUID,
    hidden: bool | None = None,
    alias: str | None = None,
    side: Side | None = None,
    grouped: bool = True,
    whole_group: bool = False,
) -> None:
    """Hides, reveals, masks, changes sides or splits off. The past stays as it was told."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        unit = unit_of(table.fight, fighter) if whole_group else [fighter]
        rows = [table.rows[member.id] for member in unit]
        before = _staging(rows[0])
        _check_side(rows[0].character, side)
        if hidden or alias:
            _check_can_vanish(table, rows, hiding=bool(hidden) and not rows[0].hidden)
        for row in rows:
            if alias is not None and alias != row.alias:
                row.alias, row.number = alias, None
            if not grouped or (side not in (None, row.side) and not whole_group):
                row.group = ""
            row.hidden = row.hidden if hidden is None else hidden
            row.side = side or row.side
            give_number(table.encounter, row)
        if _staging(rows[0]) == before:
            return
        now = tuple(who_in(table.encounter, row) for row in rows)
        if fighter.who.hidden and not now[0].hidden:
            report(draft, table, Did(now, Deed.REVEALED))
        elif fighter.who.alias and not now[0].alias:
            report(draft, table, Did(now, Deed.UNMASKED, fighter.who.public()))
        else:
            report(draft, table, Arranged(now))
            draft.entry.routine = True


def _staging(row: Combatant) -> tuple[object, ...]:
    return row.hidden, row.alias, row.side, row.group


def _check_can_vanish(table: Table, rows: list[Combatant], *, hiding: bool) -> None:
    if rows[0].character.owner_id:
        raise Refusal("A player’s hero cannot be hidden from the players.", field="hidden")
    fighters = [table.fight.fighters[str(row.pk)] for row in rows]
    if hiding and any(fighter.hold or table.fight.held_by(fighter) for fighter in fighters):
        raise Refusal("End the hold first: everyone can see it.", field="hidden")
    if hiding:
        check_nothing_pending(table.encounter, "hidden")


def set_habits(
    *, seat: Seat, encounter_id: UUID, combatant_id: UUID | str, habits: Mapping[str, object]
) -> None:
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        require_command(seat, table, fighter)
        others = {name: value for name, value in habits.items() if name != "defense"}
        chosen = msgspec.structs.replace(fighter.habits, **others)
        if "defense" in habits:
            chosen = chosen.defending(Defense(str(habits["defense"])), fighter.edition)
        if chosen != fighter.habits:
            table.rows[fighter.id].habits = plain(chosen)
            draft.entry.routine |= not draft.entry.events
            report(draft, table, Arranged((fighter.who,)))
