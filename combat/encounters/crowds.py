"""Bystanders who need no sheet on the roster, and the roll that it takes to rescue them."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.bodies import plain
from characters.models import Character, Kind, Visibility
from characters.services import Newcomer, enroll
from characters.stock.catalog import stock_npc
from combat.access import fighter_for, table_for
from combat.changes import changing, report
from combat.encounters.combatants import Entrant, add_combatants
from combat.events import Arranged
from combat.models import Combatant
from combat.settling import settle
from combat.table import store_table
from rules.build import dump_build
from rules.combat.order import unit_of
from rules.combat.props import Task
from rules.combat.state import Side

USUAL_NAME = "Bystander"


@dataclass(frozen=True, kw_only=True)
class Crowd:
    count: int
    name: str = ""
    hidden: bool = False
    area: str = ""
    plight: Task | None = None


def add_crowd(*, seat: Seat, encounter_id: UUID, crowd: Crowd) -> list[str]:
    seat.require_judge()
    here: dict[str, Any] = {"seat": seat, "encounter_id": encounter_id}
    with writing(seat) as draft:
        if crowd.area and table_for(seat, encounter_id).board is None:
            raise Refusal("This fight has no map.", field="area")
        entrant = Entrant(
            character=crowd_sheet(draft, crowd.name or USUAL_NAME).pk,
            side=Side.BYSTANDERS,
            count=crowd.count,
            hidden=crowd.hidden,
            plight=crowd.plight,
        )
        added = add_combatants(entrants=[entrant], **here)
        if crowd.area:
            _place(seat, encounter_id, added, crowd.area)
    return added


def is_crowd(row: Combatant) -> bool:
    """Not someone from the roster who is standing by."""
    return row.side == Side.BYSTANDERS and row.character.archived


def crowd_sheet(draft: Draft, name: str) -> Character:
    """The stock bystander's, kept in the archive for every later crowd of that name."""
    npc = stock_npc("bystander")
    assert npc is not None
    sheets = draft.campaign.characters.filter(name=name, present=True, archived=True, unique=False)
    for sheet in sheets.filter(visibility=Visibility.HIDDEN):
        if sheet.build["abilities"] == dump_build(npc.build)["abilities"]:
            return sheet
    (sheet,) = enroll(draft, [Newcomer(name, npc.build, Kind.NPC, False, None, {})])
    sheet.archived = True
    draft.flush()
    return sheet


def _place(seat: Seat, encounter_id: UUID, keys: list[str], area: str) -> None:
    """They are there from the start, so no move is told."""
    with changing(seat, encounter_id) as (draft, table):
        assert table.fight.grid is not None
        for key in keys:
            table.fight.move_to(key, table.fight.grid.named(area).middle())
        store_table(table, draft)
        settle(draft, table.encounter)
        draft.entry.routine = False


def set_plight(*, seat: Seat, encounter_id: UUID, combatant_id: UUID, plight: Task | None) -> None:
    """For the bystander's whole crowd. With none, a rescue needs no roll."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        fighter = fighter_for(seat, table, combatant_id)
        if fighter.side is not Side.BYSTANDERS:
            raise Refusal(f"{fighter.who.name} is no bystander.")
        crowd = [each for each in unit_of(table.fight, fighter) if each.plight != plight]
        for each in crowd:
            table.rows[each.id].plight = plain(plight)
        if crowd:
            report(draft, table, Arranged(tuple(each.who for each in crowd)))
            draft.entry.routine = True
            # A rescuer's odds show the roll.
            if not (fighter.who.hidden or table.encounter.draft):
                draft.refresh_players()
