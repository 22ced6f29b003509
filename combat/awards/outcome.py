"""Who won and who lost a fight."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.journal.lines import load_event
from campaigns.journal.reading import entries_for
from campaigns.seats import Seat
from characters.models import Character
from combat.awards.victory import beat_the_clock
from combat.table import Table, at_the_last_blow
from rules.combat.state import Fight, Fighter, Side
from rules.events import Event
from rules.harm.conditions import Kind
from rules.harm.vitals import State
from rules.mechanics import Flag


@dataclass(frozen=True)
class Outcome:
    heroes: dict[str, Character]
    """By combatant."""
    team: list[UUID]
    """The heroes in plain sight: a share for a hidden one would tell of them."""
    fallen: list[UUID]
    defeated: list[Fighter]
    """The foes who were beaten and live."""
    history: list[list[Event]]
    """The events of each entry still in effect, oldest first."""
    gone: tuple[UUID, ...] = ()
    """The heroes who are on their feet, but have left the fight or fight for the foes."""
    in_time: bool | None = None
    """How the countdowns went that decide the fight, if any did."""

    @property
    def held_the_field(self) -> bool:
        return len(self.fallen) + len(self.gone) < len(self.team)

    @property
    def won(self) -> bool:
        return self.held_the_field if self.in_time is None else self.in_time


def heroes_in(table: Table) -> dict[str, Character]:
    """By combatant. Allies and a hero's own duplicates earn nothing."""
    return {
        key: row.character
        for key, row in table.rows.items()
        if row.side == Side.HEROES
        and not (row.character.is_npc or row.character.archived or row.is_copy)
    }


def outcome_of(seat: Seat, table: Table) -> Outcome:
    fight, heroes = at_the_last_blow(table, seat.campaign).fight, heroes_in(table)
    entries = entries_for(seat).filter(topic=table.encounter.pk, undone_by=None).reverse()
    stored = entries.values_list("events", flat=True)
    history = [list(map(load_event, events)) for events in stored]
    down = {key for key, one in fight.fighters.items() if _beaten(one)}
    defeated = [
        foe
        for key, foe in fight.fighters.items()
        if foe.side is Side.FOES and (key in down or _in_hand(fight, foe))
        if foe.vitals.state is not State.DEAD and not foe.has(Flag.CONJURED)
    ]
    team = {key: hero.pk for key, hero in heroes.items() if not table.rows[key].hidden}
    fallen = [hero for key, hero in team.items() if key in down]
    standing = {hero: fight.fighters[key] for key, hero in team.items() if key not in down}
    gone = tuple(
        hero for hero, one in standing.items() if one.withdrawn or fight.side_of(one) is Side.FOES
    )
    in_time = beat_the_clock(fight.props.values())
    return Outcome(heroes, list(team.values()), fallen, defeated, history, gone, in_time)


def _beaten(fighter: Fighter) -> bool:
    return not fighter.conscious or fighter.withdrawn in (Kind.SURRENDERED, Kind.RESTRAINED)


def _in_hand(fight: Fight, foe: Fighter) -> bool:
    """Stunned, bound or controlled as the fight ends."""
    helpless = not foe.able or foe.fully_held or fight.side_of(foe) is Side.HEROES
    return helpless and foe.withdrawn is None
