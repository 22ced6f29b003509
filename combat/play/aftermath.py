"""What a fight's events change on sheets, beyond wounds and Karma spent."""

from collections.abc import Iterable

from campaigns.journal.writing import Draft
from characters.inquiries.services import open_inquiry, question_in
from characters.karma.deaths import charge_for_death
from characters.models import Character
from characters.stunts.known import count_try
from combat.changes import report
from combat.naming import give_number, who_in
from combat.table import Table
from rules.combat.events import Deed, Did
from rules.combat.power_events import Inquired, StuntTried
from rules.events import Event
from rules.harm.events import StateChanged, Turnabout


def carry_to_sheets(draft: Draft, table: Table, events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case StuntTried(who):
                count_try(draft, table.rows[who.id].character, event.power, event.stunt)
            case Inquired(who):
                open_inquiry(draft, _asker(table, who.id), question_in(event))
            case StateChanged(who, Turnabout.CHEATED_DEATH):
                charge_for_death(draft, table.rows[who.id].character)


def _asker(table: Table, key: str) -> Character:
    """The answer goes to the player who had the question asked."""
    fighter = table.fight.fighters.get(key)
    master = table.rows[table.fight.commander_of(fighter).id if fighter else key].character
    return master if master.owner_id else table.rows[key].character


def bring_on(draft: Draft, table: Table) -> None:
    """Reveals the hidden fighters whom a countdown has called for."""
    rows = [row for key in table.fight.revealed if (row := table.rows[key]).hidden]
    for row in rows:
        row.hidden = False
        give_number(table.encounter, row)
    if rows:
        report(draft, table, Did(tuple(who_in(table.encounter, r) for r in rows), Deed.REVEALED))
