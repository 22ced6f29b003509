"""What the players have seen in this fight. Their defaults and warnings may rest on it."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.live.shared_reads import shared_read_for
from campaigns.seats import Seat
from combat.table import Table
from rules.combat.events import Attacked, Resisted
from rules.combat.freeing import stat_to_escape
from rules.combat.moves import Move, sheet_moves
from rules.combat.power_events import Struggled
from rules.combat.state import Defense, Fighter
from rules.events import Event
from rules.harm.marks import Mark

_ENTRIES_REMEMBERED = 80


@dataclass(frozen=True)
class Witnessed:
    seat: Seat
    table: Table

    @cached_property
    def _events(self) -> list[Event]:
        """Newest first, so that the latest try is what counts."""
        return shared_read_for(self.seat, f"seen:{self.table.encounter.pk}", self._read)

    def _read(self, seat: Seat) -> list[Event]:
        entries = entries_for(seat).filter(topic=self.table.encounter.pk, undone_by=None)
        told = entries.filter(routine=False).values_list("public_events", flat=True)
        return [load_event(e) for events in told[:_ENTRIES_REMEMBERED] for e in reversed(events)]

    def in_vain(self, actor: Fighter, move: Move, foe: Fighter) -> bool:
        """This, or a blow of its kind that is no weaker, has landed and done nothing."""
        if actor.last is None:
            return False
        alike = {move.name} | {m.name for m in sheet_moves(actor) if _no_weaker(m, move)}
        for event in self._events:
            match event:
                case Attacked(attacker=by, target=on) if (by.id, on.id) == (actor.id, foe.id):
                    blocked = event.guard and event.guard.defense is Defense.BLOCK
                    if event.move in alike and (event.deals or event.immune) and not blocked:
                        return event.futile
                case Resisted(source=by, target=on) if (by.id, on.id) == (actor.id, foe.id):
                    if event.move == move.name:
                        return event.success and event.roll is None
        return False

    def too_hard(self, victim: Fighter, mark: Mark) -> bool:
        """The victim has failed against it without being given a roll."""
        cause = (mark.source and mark.source.id, victim.id, stat_to_escape(mark))
        for event in self._events:
            match event:
                case Struggled(helper=None) if (event.who.id, event.state) == (
                    victim.id,
                    mark.name,
                ):
                    return not event.success and event.roll is None
                case Resisted() if (event.source.id, event.target.id, event.stat) == cause:
                    return not event.success and event.roll is None
        return False


def _no_weaker(tried: Move, move: Move) -> bool:
    if not (tried.hurts and tried.weapon and move.weapon):
        return False
    return tried.weapon.deals is move.weapon.deals and tried.weapon.damage >= move.weapon.damage
