"""Making encounters, and setting them aside."""

from collections.abc import Mapping, Sequence
from uuid import UUID

import msgspec

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.bodies import plain
from combat.access import table_for
from combat.changes import changing, report
from combat.encounters.combatants import Entrant, add_combatants, enlist
from combat.events import Change, EncounterChanged
from combat.maps.services import copy_map
from combat.models import Encounter
from combat.naming import give_number
from combat.props import copy_props, held_back
from combat.settling import abandon
from combat.table import Table
from rules.combat.state import Side
from rules.mechanics import Flag

MAX_ENCOUNTERS = 10_000
_KEPT_BY_A_TWIN = ("side", "group", "hidden", "alias", "difference", "plight")


def create_encounter(
    *, seat: Seat, name: str, draft: bool = False, entrants: Sequence[Entrant] = (), crime: str = ""
) -> Encounter:
    seat.require_judge()
    with writing(seat) as entry:
        if Encounter.objects.filter(campaign=entry.campaign).count() >= MAX_ENCOUNTERS:
            raise Refusal(f"A campaign holds {MAX_ENCOUNTERS:,} encounters at most.")
        encounter = entry.create(
            Encounter(campaign=entry.campaign, name=name, draft=draft, crime=crime)
        )
        entry.entry.topic = encounter.pk
        entry.announce(EncounterChanged(name, Change.CREATED), public=not draft)
        if entrants:
            add_combatants(seat=seat, encounter_id=encounter.pk, entrants=entrants)
    return encounter


def duplicate_encounter(*, seat: Seat, encounter_id: UUID) -> Encounter:
    """A secret draft with the same line-up and map. Copies come back unhurt."""
    seat.require_judge()
    with writing(seat) as entry:
        original = table_for(seat, encounter_id)
        encounter = create_encounter(seat=seat, name=original.encounter.name, draft=True)
        encounter.procedure = original.encounter.procedure
        encounter.crime = original.encounter.crime
        encounter.notes = original.encounter.notes
        twins = {}
        for key, row in original.rows.items():
            retired = row.character.archived and row.side != Side.BYSTANDERS
            if not (retired or original.fight.fighters[key].has(Flag.CONJURED)):
                details = {name: getattr(row, name) for name in _KEPT_BY_A_TWIN}
                details["hidden"] |= key in held_back(original.fight) and not row.character.owner_id
                twin = enlist(entry, encounter, row.character, habits=row.habits, **details)
                twins[key] = twin
        copy_map(entry, original, encounter, twins)
        copy_props(entry, original.fight, encounter, {k: str(t.pk) for k, t in twins.items()})
    return encounter


def publish(draft: Draft, table: Table) -> None:
    encounter = table.encounter
    encounter.draft = False
    for row in table.rows.values():
        give_number(encounter, row)
    report(draft, table, EncounterChanged(encounter.name, Change.PUBLISHED))


def change_encounter(
    *,
    seat: Seat,
    encounter_id: UUID,
    name: str | None = None,
    draft: bool | None = None,
    paused: bool | None = None,
    procedure: Mapping[str, object] | None = None,
    crime: str | None = None,
) -> None:
    """What is left out stays as it is."""
    seat.require_judge()
    with changing(seat, encounter_id) as (entry, table):
        encounter = table.encounter
        chosen = msgspec.structs.replace(table.fight.procedure, **(procedure or {}))
        if (name or encounter.name, chosen) != (encounter.name, table.fight.procedure):
            encounter.name, encounter.procedure = name or encounter.name, plain(chosen)
            report(entry, table, EncounterChanged(encounter.name, Change.ADJUSTED))
            entry.entry.routine = True
        if crime not in (None, encounter.crime):
            encounter.crime = crime or ""
            if not entry.entry.events:
                entry.announce(EncounterChanged(encounter.name, Change.ADJUSTED), public=False)
                entry.entry.routine = True
        if draft is not None and draft != encounter.draft:
            if draft:
                raise Refusal("The players have already seen this encounter.", field="draft")
            publish(entry, table)
        if paused is not None and paused != encounter.paused:
            if encounter.status not in ("running", "paused"):
                raise Refusal("Only a fight under way can be paused.", field="paused")
            encounter.paused = paused
            change = Change.PAUSED if paused else Change.RESUMED
            report(entry, table, EncounterChanged(encounter.name, change))


def discard_encounter(*, seat: Seat, encounter_id: UUID) -> None:
    """Takes it off the list. The journal can bring it back."""
    seat.require_judge()
    with changing(seat, encounter_id) as (draft, table):
        if table.encounter.running or table.encounter.pending:
            raise Refusal("End the fight first.")
        table.encounter.present = False
        report(draft, table, EncounterChanged(table.encounter.name, Change.DISCARDED))
        if table.encounter.finished_at is None:
            abandon(draft, table)
