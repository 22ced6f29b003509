"""What a fight suggests for its heroes. Players will read the reasons, so they keep secrets.

A line that goes to nobody is unticked: it is only an offer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.karma.awards import Award
from characters.popularity.services import Verdict
from combat.awards.killings import killers_in
from combat.awards.outcome import Outcome, heroes_in, outcome_of
from combat.awards.scene import DAMAGE, RESCUE, Record, records_in
from combat.table import Table
from rules.awards import DEEDS, DEFEAT, FOE, KILLING, worth_of, worth_of_foe
from rules.combat.state import Fighter, Side
from rules.popularity import BEATEN, SEEN_RESCUING, VILLAIN

__all__ = ["MAX_AWARDS", "Ending", "Proposal", "ending_for", "heroes_in", "proposals_for"]

MAX_AWARDS = 100


@dataclass(frozen=True, kw_only=True)
class Proposal(Award):
    hidden_foe: str = ""
    """For the Judge: whom a victory is over, if the players cannot see them."""


@dataclass(frozen=True, kw_only=True)
class ProposedVerdict(Verdict):
    hidden_foe: str = ""


@dataclass(frozen=True)
class Ending:
    crime: list[Proposal]
    """Stopping it and the arrests, or nothing if there was no crime."""
    deeds: list[Proposal]
    popularity: list[ProposedVerdict]


def _name(fighter: Fighter) -> str:
    if fighter.who.hidden:
        return "a foe" if fighter.side is Side.FOES else "someone"
    return fighter.who.public().name


def ending_for(seat: Seat, table: Table, crime: str | None = None) -> Ending:
    """Of a fight that is over, or as if it ended now. `crime` stands in for the encounter's."""
    seat.require_judge()
    outcome = outcome_of(seat, table)
    if not outcome.heroes:
        return Ending([], [], [])
    crimes = list(_crime(outcome, table.encounter.crime if crime is None else crime))
    records = records_in(table, outcome)
    deeds = [
        *_rescues(records),
        *_victories(table, outcome),
        *_damage(records),
        *_losses(seat, table, outcome),
    ]
    verdicts = list(_verdicts(table, outcome, records))
    return Ending(crimes, deeds[len(crimes) - MAX_AWARDS :], verdicts[-MAX_AWARDS:])


def proposals_for(seat: Seat, table: Table) -> list[Proposal]:
    """The Karma. Killings come last, so that they take what the fight earned too."""
    ending = ending_for(seat, table)
    return [*ending.crime, *ending.deeds]


def _crime(outcome: Outcome, crime: str) -> Iterator[Proposal]:
    """Neither tick rests on a hidden foe, or the Karma would tell of one."""
    arrested = outcome.held_the_field and any(not foe.who.hidden for foe in outcome.defeated)
    for part, done in (("stop", outcome.won), ("arrest", arrested)):
        if deed := DEEDS.get(f"{part}_{crime}"):
            team = outcome.team if done else []
            yield Proposal(characters=team, deed=deed.key, amount=deed.amount, reason=deed.label)


def _rescues(records: dict[UUID, Record]) -> Iterator[Proposal]:
    for hero, record in records.items():
        if saved := record.saved:
            reason = f"Rescued {saved[0] if len(saved) == 1 else f'{len(saved)} people'}"
            amount = sum(worth_of(RESCUE, count) for count in record.acts)
            yield Proposal(
                characters=[hero], deed=RESCUE.key, amount=amount, reason=reason[:NAME_LENGTH]
            )


def _damage(records: dict[UUID, Record]) -> Iterator[Proposal]:
    for hero, record in records.items():
        if record.areas:
            reason = f"{DAMAGE.label}: {', '.join(record.broken)}"[:NAME_LENGTH]
            amount = worth_of(DAMAGE, record.areas)
            yield Proposal(characters=[hero], deed=DAMAGE.key, amount=amount, reason=reason)


def _over(foe: Fighter, outcome: Outcome) -> tuple[list[UUID], str]:
    """Who earns for a foe, and the name of one who is hidden: any award would tell of them."""
    return ([], foe.who.name) if foe.who.hidden else (outcome.team, "")


def _victories(table: Table, outcome: Outcome) -> Iterator[Proposal]:
    """Copies of one foe share a line, if they are worth the same."""
    copies: dict[tuple[int, UUID, str, bool], list[Fighter]] = {}
    for foe in outcome.defeated:
        row = table.rows[foe.id]
        if worth := worth_of_foe(foe.usual.build):
            copies.setdefault((worth, row.character_id, row.alias, row.hidden), []).append(foe)
    for (worth, *_), (first, *more) in copies.items():
        reason = f"Defeated {_name(first)}{f' and {len(more)} more' if more else ''}"
        team, hidden = _over(first, outcome)
        yield Proposal(
            characters=team,
            deed=FOE.key,
            amount=worth * (1 + len(more)),
            reason=reason[:NAME_LENGTH],
            hidden_foe=hidden,
        )


def _losses(seat: Seat, table: Table, outcome: Outcome) -> Iterator[Proposal]:
    if fallen := outcome.fallen:
        yield Proposal(
            characters=fallen, deed=DEFEAT.key, amount=DEFEAT.amount, reason=DEFEAT.label
        )
    for victim, blamed in killers_in(seat, table).items():
        if killer := outcome.heroes.get(blamed):
            dead = table.fight.fighters[victim]
            yield Proposal(
                characters=[] if dead.who.hidden else [killer.pk],
                deed=KILLING.key,
                reason=f"Killed {_name(dead)}"[:NAME_LENGTH],
                hidden_foe=dead.who.name if dead.who.hidden else "",
            )


def _verdicts(
    table: Table, outcome: Outcome, records: dict[UUID, Record]
) -> Iterator[ProposedVerdict]:
    """A costumed villain is a foe who is one of a kind. Thugs impress nobody."""
    for foe in outcome.defeated:
        if not table.rows[foe.id].is_copy:
            team, hidden = _over(foe, outcome)
            yield ProposedVerdict(
                characters=team,
                deed=VILLAIN.key,
                amount=VILLAIN.amount,
                reason=f"Beat {_name(foe)}"[:NAME_LENGTH],
                hidden_foe=hidden,
            )
    rescuers = [hero for hero, record in records.items() if record.saved]
    for repute, heroes in ((SEEN_RESCUING, rescuers), (BEATEN, outcome.fallen)):
        if heroes:
            yield ProposedVerdict(
                characters=heroes, deed=repute.key, amount=repute.amount, reason=repute.label
            )
