"""The frame around every change to an encounter."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

import msgspec
from django.db.models import QuerySet

from campaigns.errors import Refusal
from campaigns.journal.lines import whos_in
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from combat.access import encounter_for
from combat.models import RUNNING_PHASES, Combatant, Encounter
from combat.order_view import open_sheets, seen_by_players
from combat.table import Table, load_table
from rules.combat.events import TurnRolled
from rules.events import Event


def check_not_over(encounter: Encounter) -> None:
    if encounter.over:
        raise Refusal("This fight is over.")


def check_not_halted(encounter: Encounter) -> None:
    if encounter.paused:
        raise Refusal("This fight is paused.")
    check_not_over(encounter)


def check_nothing_pending(encounter: Encounter, field: str | None = None) -> None:
    if encounter.pending:
        raise Refusal("Settle the open question first.", field=field)


def in_running_fights() -> QuerySet[Combatant]:
    return Combatant.objects.filter(
        present=True,
        encounter__present=True,
        encounter__paused=False,
        encounter__phase__in=RUNNING_PHASES,
    )


def check_nobody_fights_twice(encounter: Encounter) -> None:
    if not encounter.running:
        return
    here = Combatant.objects.filter(encounter=encounter, present=True)
    elsewhere = (
        in_running_fights().filter(vitals__in=here.values("vitals")).exclude(encounter=encounter)
    )
    if twin := elsewhere.select_related("character", "encounter").first():
        raise Refusal(f"{twin.character} is still in “{twin.encounter}”. End or pause that first.")


@contextmanager
def changing(seat: Seat, encounter_id: UUID) -> Iterator[tuple[Draft, Table]]:
    """Opens an entry on an encounter, read afresh under the lock.

    A change that players are not told of still reaches their pages, if it alters what they see.
    """
    with writing(seat) as draft:
        encounter = draft.track(encounter_for(seat, encounter_id))
        table = load_table(encounter, draft.campaign, draft)
        seen, sheets, was_running = seen_by_players(table), open_sheets(table), encounter.running
        draft.uses(encounter)
        draft.entry.topic = encounter.pk
        yield draft, table
        draft.flush()
        if not was_running:
            check_nobody_fights_twice(encounter)
        if not draft.entry.public_events:
            after = load_table(encounter, draft.campaign)
            wounded = any(sheets.get(key, now) != now for key, now in open_sheets(after).items())
            if wounded or seen_by_players(after) != seen:
                draft.refresh_players()


def report(draft: Draft, table: Table, *events: Event) -> None:
    """Records events, and files the entry under everyone that they name."""
    for event in events:
        draft.tell(event, players=None if table.encounter.draft else event.for_players())
        if isinstance(event, TurnRolled):
            continue
        for who in whos_in(msgspec.to_builtins(event)):
            if prop := table.props.get(who["id"]):
                draft.uses(prop)
            elif row := table.rows.get(who["id"]):
                draft.uses(row)
                # A sheet lists its entries, which must not show who is hidden or masked.
                if not who.get("veiled"):
                    draft.uses(row.character)
