"""Adding, changing and removing a scene's props. All of it is the Judge's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django.http import Http404
from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.bodies import plain
from combat.changes import changing, check_not_over, report
from combat.props import create_prop, props_in_sight
from combat.scenes import editing
from combat.settling import settle
from combat.table import Table, store_table
from rules.combat.props import MAX_PROPS, Prop
from rules.combat.scene.events import Staged, Staging
from rules.combat.state import Fight

Maker = Callable[[Fight], Sequence[Prop]]
"""Builds props from the fight as it is under the lock. It may place them in `fight.spots`."""


def add_props(*, seat: Seat, encounter_id: UUID, make: Maker) -> list[str]:
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        fight = table.fight
        check_not_over(table.encounter)
        made = make(fight)
        if len(table.props) + len(made) > MAX_PROPS:
            raise Refusal(f"A scene holds {MAX_PROPS} things, hazards and countdowns at most.")
        for prop in made:
            prop.id = prop.id or str(uuid4())
            fight.props[prop.id] = prop
            table.props[prop.id] = create_prop(
                draft, table.encounter, prop, fight.spots.get(prop.id)
            )
            report(draft, table, Staged(prop.who, Staging.ADDED))
        draft.entry.routine = not table.encounter.running
        _store_and_settle(draft, table)
    return [prop.id for prop in made]


def _store_and_settle(draft: Draft, table: Table) -> None:
    store_table(table, draft)
    settle(draft, table.encounter)


@contextmanager
def _handling(
    seat: Seat, encounter_id: UUID, prop_id: UUID | str
) -> Iterator[tuple[Draft, Table, Prop]]:
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        prop = table.fight.props.get(str(prop_id))
        if prop is None:
            raise Http404
        yield draft, table, prop
        _store_and_settle(draft, table)


def change_prop(*, seat: Seat, encounter_id: UUID, prop_id: UUID | str, **changes: Any) -> None:
    """What is left out stays. `editing.change` lists what can be given."""
    with _handling(seat, encounter_id, prop_id) as (draft, table, prop):
        fight = table.fight
        was, before, seen = replace(prop), plain(prop), props_in_sight(fight)
        spot = fight.spots.get(prop.id)
        editing.change(fight, prop, changes)
        if (plain(prop), fight.spots.get(prop.id)) == (before, spot):
            return
        if was.hidden and not prop.hidden:
            report(draft, table, Staged(prop.who, Staging.REVEALED))
        elif prop.over and not was.over:
            report(draft, table, Staged(prop.who, Staging.ENDED))
        else:
            event, shows = (
                Staged(prop.who, Staging.CHANGED),
                props_in_sight(fight) != seen and not table.encounter.draft,
            )
            draft.tell(event, players=event.for_players() if shows else None)
            draft.uses(table.props[prop.id])
            draft.entry.routine = True


def remove_prop(*, seat: Seat, encounter_id: UUID, prop_id: UUID | str) -> None:
    with _handling(seat, encounter_id, prop_id) as (draft, table, prop):
        report(draft, table, Staged(prop.who, Staging.REMOVED))
        del table.fight.props[prop.id]
        draft.entry.routine = True
