"""What a fight's events change on sheets, beyond wounds and Karma spent."""

from collections.abc import Iterable

from campaigns.journal.writing import Draft
from characters.inquiries.services import open_inquiry, question_in
from characters.karma.accounts import lose
from characters.stunts.known import count_try
from combat.table import Table
from rules.combat.power_events import Inquired, StuntTried
from rules.events import Event
from rules.harm.events import StateChanged, Turnabout


def carry_to_sheets(draft: Draft, table: Table, events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case StuntTried(who):
                count_try(draft, table.rows[who.id].character, event.power, event.stunt)
            case Inquired(who):
                open_inquiry(draft, table.rows[who.id].character, question_in(event))
            case StateChanged(who, Turnabout.CHEATED_DEATH):
                lose(draft, table.rows[who.id].character, None, "Cheated death")
