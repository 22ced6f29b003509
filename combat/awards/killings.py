"""Who is to blame for each death in a fight."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.models import Change
from campaigns.seats import Seat
from combat.table import Table
from rules.combat.events import Attacked, Rebounded, Squeezed
from rules.combat.perils import Imperiled, Twist
from rules.combat.scene.events import Smashed
from rules.events import Event, Who
from rules.harm.events import Checked, HealthChanged, Outcome, StateChanged, Turnabout
from rules.harm.vitals import State

_DOOMS = (Turnabout.DYING, Turnabout.DEATH_DUE, Turnabout.DIED)
_REPRIEVES = (Turnabout.STABILIZED, Turnabout.SPARED, Turnabout.WOKE, Turnabout.KNOCKED_OUT)


def killers_in(seat: Seat, table: Table) -> dict[str, str]:
    """By combatant, of the dead. A death that no combatant caused is left out."""
    killers = {}
    for key, fighter in table.fight.fighters.items():
        if fighter.vitals.state is State.DEAD:
            # On a sheet, the same body goes by its character's id.
            victim = {key, str(table.rows[key].character_id)}
            if killer := _killer_of(victim, _history(seat, table, key)):
                killers[key] = killer
    return killers


def _history(seat: Seat, table: Table, key: str) -> Iterator[list[Event]]:
    """Oldest first: the entries in effect that changed a body, in this fight or outside any."""
    wounded = Change.objects.filter(key=table.rows[key].vitals_id).values("entry")
    entries = entries_for(seat).filter(Q(topic=table.encounter.pk) | Q(topic=None), pk__in=wounded)
    for events in entries.filter(undone_by=None).reverse().values_list("events", flat=True):
        yield list(map(load_event, events))


def _answerable(event: Event, source: Who | None) -> str:
    """A puppet's blow is its master's."""
    master = event.master if isinstance(event, Attacked | Squeezed) else ""
    return master or (source.id if source else "")


def _killer_of(victim: set[str], history: Iterator[list[Event]]) -> str:
    """Whoever dealt the wound that began the dying, or the one that ended it."""
    last_blow, killer, dying = "", "", False
    for events in history:
        blows = [
            _answerable(event, source)
            for event in events
            for source, who, amount in wounds_in(event)
            if amount and who.id in victim
        ]
        last_blow = blows[-1] if blows else last_blow
        for event in events:
            match event:
                case Imperiled(who, Twist.DROWNS | Twist.TRAPPED) if who.id in victim:
                    killer, dying = "", True
                case Checked(who, outcome=Outcome.DYING) if who.id in victim:
                    killer, dying = last_blow, True
                case StateChanged(who, change) if who.id in victim and change in _DOOMS:
                    killer, dying = last_blow if blows or not dying else killer, True
                case StateChanged(who, change) if who.id in victim and change in _REPRIEVES:
                    last_blow, killer, dying = "", "", False
    return killer


def wounds_in(event: Event) -> Iterator[tuple[Who | None, Who, int | None]]:
    match event:
        case Attacked():
            yield event.attacker, event.target, event.dealt
        case Squeezed():
            yield event.holder, event.victim, event.dealt
        case Rebounded() | HealthChanged(healed=False):
            yield None, event.who, event.amount
        case Smashed():
            yield None, event.who, event.damage
