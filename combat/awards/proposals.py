"""The Karma that a finished fight suggests. Players will read the reasons, so they keep secrets."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.karma.awards import Award
from characters.models import Character
from combat.awards.killings import killers_in
from combat.table import Table
from rules.awards import DEFEAT, FOE, KILLING, worth_of_foe
from rules.combat.events import Stage, StageReached
from rules.combat.state import Fighter, Side
from rules.events import Event
from rules.harm.conditions import Kind
from rules.harm.events import StateChanged, Turnabout
from rules.harm.vitals import State

MAX_AWARDS = 100


@dataclass(frozen=True, kw_only=True)
class Proposal(Award):
    hidden_foe: str = ""
    """For the Judge: whom a victory is over, if the players cannot see them."""


def heroes_in(table: Table) -> dict[str, Character]:
    """By combatant."""
    return {
        key: row.character
        for key, row in table.rows.items()
        if row.side == Side.HEROES and not (row.character.is_npc or row.character.archived)
    }


def _beaten(fighter: Fighter) -> bool:
    return not fighter.conscious or fighter.withdrawn in (Kind.SURRENDERED, Kind.RESTRAINED)


def _name(fighter: Fighter) -> str:
    return "a foe" if fighter.who.hidden else fighter.who.public().name


def proposals_for(seat: Seat, table: Table) -> list[Proposal]:
    """Killings come last, so that they take what the fight earned too."""
    seat.require_judge()
    heroes = heroes_in(table)
    if not heroes:
        return []
    fighters = table.fight.fighters
    team = [hero.pk for hero in heroes.values()]
    history = _history(seat, table)
    beaten = {key for key, one in fighters.items() if _beaten(one)} | _woke_afterward(history)
    awards = list(_victories(table, team, beaten))
    if fallen := [hero.pk for key, hero in heroes.items() if key in beaten]:
        awards.append(
            Proposal(characters=fallen, deed=DEFEAT.key, amount=DEFEAT.amount, reason=DEFEAT.label)
        )
    for victim, blamed in killers_in(seat, table).items():
        if killer := heroes.get(blamed):
            reason = f"Killed {_name(fighters[victim])}"[:NAME_LENGTH]
            awards.append(Proposal(characters=[killer.pk], deed=KILLING.key, reason=reason))
    return awards[-MAX_AWARDS:]


def _victories(table: Table, team: list[UUID], beaten: set[str]) -> Iterator[Proposal]:
    """Copies of one foe share a line."""
    copies: dict[tuple[UUID, str, bool], list[Fighter]] = {}
    for key, foe in table.fight.fighters.items():
        if foe.side is Side.FOES and key in beaten and foe.vitals.state is not State.DEAD:
            row = table.rows[key]
            copies.setdefault((row.character_id, row.alias, row.hidden), []).append(foe)
    for first, *more in copies.values():
        if worth := worth_of_foe(first.usual.build):
            reason = f"Defeated {_name(first)}{f' and {len(more)} more' if more else ''}"
            amount = worth * (1 + len(more))
            yield Proposal(
                characters=team,
                deed=FOE.key,
                amount=amount,
                reason=reason[:NAME_LENGTH],
                hidden_foe=first.who.name if first.who.hidden else "",
            )


def _history(seat: Seat, table: Table) -> list[list[Event]]:
    """The events of each entry still in effect, oldest first."""
    entries = entries_for(seat).filter(topic=table.encounter.pk, undone_by=None).reverse()
    return [list(map(load_event, events)) for events in entries.values_list("events", flat=True)]


def _woke_afterward(history: list[list[Event]]) -> set[str]:
    """Ending a fight wakes whoever was knocked out, but they still lost it."""
    for events in reversed(history):
        if any(isinstance(e, StageReached) and e.stage is Stage.FINISHED for e in events):
            changes = (event for event in events if isinstance(event, StateChanged))
            return {event.who.id for event in changes if event.change is Turnabout.WOKE}
    return set()
