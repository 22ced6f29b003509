"""Who may see an encounter, and the frame around every change to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.live.shared_reads import shared_read
from campaigns.seats import Seat, seat_at
from combat.models import RUNNING_PHASES, Combatant, Encounter
from combat.order_view import open_sheets, seen_by_players
from combat.table import Table, load_table, watch_table
from rules.combat.events import TurnRolled
from rules.combat.state import Fighter
from rules.events import Event


def visible_encounters(seat: Seat) -> QuerySet[Encounter]:
    encounters = Encounter.objects.filter(campaign=seat.campaign, present=True)
    return encounters if seat.is_judge else encounters.filter(draft=False)


def running_encounters(seat: Seat) -> QuerySet[Encounter]:
    running = visible_encounters(seat).filter(phase__in=RUNNING_PHASES, paused=False)
    return running.order_by("-started_at")


def nearest_encounter(seat: Seat) -> Encounter | None:
    """The fight in progress, or else the one likeliest to come next."""
    unfinished = visible_encounters(seat).filter(finished_at=None)
    return unfinished.order_by("paused", "-turn", "draft", "-created_at").first()


def encounter_for(seat: Seat, encounter_id: UUID) -> Encounter:
    encounter = visible_encounters(seat).filter(pk=encounter_id).first()
    if encounter is None:
        raise Http404
    return encounter


def encounter_at(request: HttpRequest, encounter_id: UUID) -> Seat:
    """The seat at an encounter that it may see."""
    seat = seat_at(request, encounter_id, through="encounters")
    encounter_for(seat, encounter_id)
    return seat


def judged_at(request: HttpRequest, encounter_id: UUID) -> Seat:
    seat = encounter_at(request, encounter_id)
    seat.require_judge()
    return seat


def table_for(seat: Seat, encounter_id: UUID) -> Table:
    return load_table(encounter_for(seat, encounter_id), seat.campaign)


def table_at(request: HttpRequest, encounter_id: UUID) -> tuple[Seat, Table]:
    seat = seat_at(request, encounter_id, through="encounters")
    return seat, table_for(seat, encounter_id)


def watched_at(request: HttpRequest, encounter_id: UUID) -> tuple[Seat, Table]:
    """Like `table_at`, but only for drawing a live page."""
    seat = seat_at(request, encounter_id, through="encounters")
    name = f"encounter:{encounter_id}:{seat.is_judge}"
    encounter = shared_read(seat.campaign, name, lambda: encounter_for(seat, encounter_id))
    return seat, watch_table(encounter, seat.campaign)


def fighter_for(seat: Seat, table: Table, combatant_id: UUID | str) -> Fighter:
    fighter = table.fight.fighters.get(str(combatant_id))
    if fighter is None or (fighter.who.hidden and not seat.is_judge):
        raise Http404
    return fighter


def fighter_at(request: HttpRequest, combatant_id: UUID) -> tuple[Seat, Table, Fighter]:
    seat = seat_at(request, combatant_id, through="encounters__combatants")
    table = table_for(seat, Combatant.objects.get(pk=combatant_id).encounter_id)
    return seat, table, fighter_for(seat, table, combatant_id)


def commands(seat: Seat, table: Table, fighter: Fighter) -> bool:
    return seat.is_judge or seat.is_user(table.owner_of(fighter))


def require_command(seat: Seat, table: Table, fighter: Fighter) -> None:
    if not commands(seat, table, fighter):
        raise Forbidden("Only that combatant’s player or the Judge can do that.")


def check_nobody_fights_twice(encounter: Encounter) -> None:
    if not encounter.running:
        return
    here = Combatant.objects.filter(encounter=encounter, present=True)
    elsewhere = Combatant.objects.exclude(encounter=encounter).filter(
        present=True,
        vitals__in=here.values("vitals"),
        encounter__present=True,
        encounter__paused=False,
        encounter__phase__in=RUNNING_PHASES,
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
        for who in _named_in(msgspec.to_builtins(event)):
            if row := table.rows.get(who["id"]):
                draft.uses(row)
                # A sheet lists its entries, which must not show who is hidden or masked.
                if not who.get("veiled"):
                    draft.uses(row.character)


def _named_in(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and "id" in data:
        yield data
    elif isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _named_in(part)
