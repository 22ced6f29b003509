"""What a finished fight came to, counted from the part of the journal that its reader may see."""

from dataclasses import dataclass

from django.db.models import Sum

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.seats import Seat
from characters.models import Posting
from combat.awards.earnings import awarding
from combat.awards.killings import wounds_in
from combat.order_view import Row, order_of
from combat.table import Table
from rules.attack_forms import Effect
from rules.combat.events import Attacked
from rules.combat.order import in_view
from rules.combat.props import Countdown
from rules.combat.state import Side
from rules.harm.conditions import Kind
from rules.wording import counted


@dataclass
class Tally:
    row: Row
    attacks: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0
    karma: int = 0


def summary_of(seat: Seat, table: Table) -> list[Tally]:
    """Players are not told the damage to foes, so for them `dealt` leaves it out."""
    rows = order_of(table, public=not seat.is_judge).rows
    tallies = {row.id: Tally(row) for row in rows if row.side is not Side.BYSTANDERS}
    entries = entries_for(seat).filter(topic=table.encounter.pk, undone_by=None)
    told = entries.values_list("events" if seat.is_judge else "public_events", flat=True)
    for event in (load_event(stored) for events in told for stored in events):
        if isinstance(event, Attacked) and (attacker := tallies.get(event.attacker.id)):
            attacker.attacks += 1
            attacker.hits += event.effect is not Effect.MISS
        for source, victim, amount in wounds_in(event):
            if source and source.id in tallies:
                tallies[source.id].dealt += amount or 0
            if victim.id in tallies:
                tallies[victim.id].taken += amount or 0
    postings = Posting.objects.filter(entry__in=entries).exclude(
        entry__in=awarding(seat, table.encounter)
    )
    spent = dict(postings.values_list("account").annotate(Sum("amount")))
    for key, tally in tallies.items():
        if tally.row.health and not table.rows[key].is_copy:
            tally.karma = -spent.get(table.rows[key].character.karma_id, 0)
    return sorted(tallies.values(), key=lambda tally: tally.row.side, reverse=True)


def epilogue_of(seat: Seat, table: Table) -> list[str]:
    """What became of the bystanders and the countdowns that this seat knows of."""
    fight, lines = table.fight, []
    seen = in_view(fight, public=not seat.is_judge)
    if people := [each for each in seen if each.side is Side.BYSTANDERS]:
        saved = sum(each.withdrawn is Kind.RESCUED for each in people)
        lines.append(f"{saved} of {counted(len(people), 'bystander')} rescued.")
    for prop in fight.props.values():
        if isinstance(prop, Countdown) and prop.over and (seat.is_judge or not prop.hidden):
            spare = f"stopped with {counted(prop.left, 'turn')} to spare"
            lines.append(f"{prop.name}: {spare if prop.stopped else 'time ran out'}.")
    return lines
