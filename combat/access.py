"""Who may see an encounter, and who commands its combatants."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns.errors import Forbidden
from campaigns.live.shared_reads import shared_read_for
from campaigns.seats import Seat, seat_at
from combat.models import RUNNING_PHASES, Combatant, Encounter
from combat.table import Table, as_players_left_it, load_table, watch_table
from rules.combat.state import Fighter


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
    return _for_seat(seat, load_table(encounter_for(seat, encounter_id), seat.campaign))


def _for_seat(seat: Seat, table: Table) -> Table:
    return table if seat.is_judge else as_players_left_it(table, seat.campaign)


def table_at(request: HttpRequest, encounter_id: UUID) -> tuple[Seat, Table]:
    seat = seat_at(request, encounter_id, through="encounters")
    return seat, table_for(seat, encounter_id)


def watched_at(request: HttpRequest, encounter_id: UUID) -> tuple[Seat, Table]:
    """Like `table_at`, but only for drawing a live page."""
    seat = seat_at(request, encounter_id, through="encounters")
    name = f"encounter:{encounter_id}"
    encounter = shared_read_for(seat, name, lambda seat: encounter_for(seat, encounter_id))
    return seat, _for_seat(seat, watch_table(encounter, seat.campaign))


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


def plays(seat: Seat, table: Table, fighter: Fighter) -> bool:
    """May take this one's turn: by right, or through a hero who controls or summoned them.

    That opens no sheet. Someone hidden or masked stays the Judge's to play.
    """
    return commands(seat, table, fighter) or commands(seat, table, _open_master(table, fighter))


def _open_master(table: Table, fighter: Fighter) -> Fighter:
    disguised = fighter.who.hidden or bool(fighter.who.alias)
    return fighter if disguised else table.fight.commander_of(fighter)


def player_of(table: Table, fighter: Fighter) -> User | None:
    """Whom the table waits for on this one's turn, if not the Judge."""
    master = _open_master(table, fighter)
    return table.rows[master.id].character.owner or table.rows[fighter.id].character.owner


def require_play(seat: Seat, table: Table, fighter: Fighter) -> None:
    if not plays(seat, table, fighter):
        require_command(seat, table, fighter)


def require_command(seat: Seat, table: Table, fighter: Fighter) -> None:
    if not commands(seat, table, fighter):
        raise Forbidden("Only that combatant’s player or the Judge can do that.")
