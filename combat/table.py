"""An encounter's rows as the engine's Fight, and back."""

from copy import copy
from dataclasses import dataclass, field
from uuid import UUID

import msgspec
from django.utils import timezone

from campaigns.journal.writing import Draft
from campaigns.live.shared_reads import shared_read
from campaigns.models import Campaign
from characters.bodies import load_vitals, plain, profile_of, store_vitals
from characters.karma.accounts import drawable_by
from characters.models import Character
from characters.stunts.known import known_stunts
from combat.arrivals import store_arrivals, store_spots
from combat.hindsight import wound_back
from combat.maps.board import Board, load_board
from combat.models import Combatant, Encounter
from combat.naming import who_in
from combat.profiles import profile_in
from combat.props import prop_in, prop_rows, spots_of, store_props
from combat.scenes.models import SceneProp
from rules.combat.holds import slackened
from rules.combat.state import (
    PART_FIELDS,
    Fight,
    Fighter,
    InitiativeMode,
    KnownStunt,
    Part,
    Phase,
    Procedure,
    Purse,
    Side,
    Zone,
)
from rules.profile import Profile


@dataclass(frozen=True)
class Table:
    encounter: Encounter
    rows: dict[str, Combatant]
    fight: Fight
    board: Board | None = None
    props: dict[str, SceneProp] = field(default_factory=dict)

    def owner_of(self, fighter: Fighter) -> int | None:
        return self.rows[fighter.id].character.owner_id

    def purses(self) -> dict[UUID, Purse]:
        """By Karma account."""
        return {self.rows[f.id].character.karma_id: f.purse for f in self.fight.fighters.values()}


@dataclass(frozen=True)
class _Stored:
    rows: dict[str, Combatant]
    purses: dict[UUID, Purse]
    board: Board | None
    stunts: dict[UUID, tuple[KnownStunt, ...]]
    props: dict[str, SceneProp]


def load_table(encounter: Encounter, campaign: Campaign, draft: Draft | None = None) -> Table:
    """With a draft, the rows are tracked, ready for `store_table`."""
    return _table(encounter, campaign, _read(encounter, draft))


def watch_table(encounter: Encounter, campaign: Campaign) -> Table:
    """For drawing a live page: the fight as of the page's revision, on rows that others share."""
    stored = shared_read(campaign, f"table:{encounter.pk}", lambda: _read(encounter, None))
    return _table(encounter, campaign, stored)


def as_players_left_it(table: Table, campaign: Campaign) -> Table:
    """Or a fight that is over would tell them how its NPCs have fared since."""
    if not table.encounter.over:
        return table
    npcs = (row for row in table.rows.values() if row.character.is_npc)
    return _with_rows(table, campaign, wound_back(table.encounter, npcs))


def at_the_last_blow(table: Table, campaign: Campaign) -> Table:
    """For judging who won, however long ago the fight ended."""
    if not table.encounter.over:
        return table
    rows = wound_back(table.encounter, table.rows.values(), to_the_last_blow=True)
    return _with_rows(table, campaign, rows)


def _with_rows(table: Table, campaign: Campaign, rows: dict[str, Combatant]) -> Table:
    stunts = {table.rows[key].character_id: one.stunts for key, one in table.fight.fighters.items()}
    stored = _Stored(table.rows | rows, table.purses(), table.board, stunts, table.props)
    return _table(table.encounter, campaign, stored)


def _read(encounter: Encounter, draft: Draft | None) -> _Stored:
    rows = {}
    for row in _combatants(encounter):
        if draft:
            row = draft.track(row)
            row.vitals = draft.track(row.vitals)
        rows[str(row.pk)] = row
    characters = {row.character for row in rows.values()}
    board = load_board(encounter, draft)
    return _Stored(
        rows, _purses(characters), board, known_stunts(characters), prop_rows(encounter, draft)
    )


def _table(encounter: Encounter, campaign: Campaign, stored: _Stored) -> Table:
    rows, purses = stored.rows, {key: copy(purse) for key, purse in stored.purses.items()}
    board, edition = stored.board, campaign.edition
    sheets = {row.character for row in rows.values()}
    profiles = {each.pk: profile_of(each, edition) for each in sheets}
    fight = Fight(
        fighters={
            key: _fighter(
                encounter,
                row,
                profile_in(row, profiles[row.character_id]),
                purses[row.character.karma_id],
            )
            for key, row in rows.items()
        },
        id=str(encounter.pk),
        edition=edition,
        options=campaign.options,
        procedure=msgspec.convert(encounter.procedure, Procedure),
        phase=Phase(encounter.phase),
        turn=encounter.turn,
        mode=InitiativeMode(encounter.mode),
        now=campaign.clock,
        turn_began=encounter.turn_began,
        zones=msgspec.convert(encounter.zones, tuple[Zone, ...]) if board else (),
        grid=board.grid if board else None,
        props={key: prop_in(row) for key, row in stored.props.items()},
    )
    if board:
        fight.spots = {key: spot for key in rows if (spot := board.spot(key))}
        fight.came_from = {key: spot for key in rows if (spot := board.start(key))}
        fight.spots |= spots_of(stored.props, board.grid)
    for key, row in rows.items():
        fight.fighters[key].stunts = stored.stunts.get(row.character_id, ())
    # A holder may have been dropped from their sheet, which the engine never saw.
    for victim in slackened(fight):
        victim.hold = None
    return Table(encounter, rows, fight, board, dict(stored.props))


def _combatants(encounter: Encounter) -> list[Combatant]:
    """Copies share one Character, so a mob's sheet is read once."""
    rows = list(
        Combatant.objects.filter(encounter=encounter, present=True).select_related("vitals")
    )
    wanted = Character.objects.filter(pk__in={row.character_id for row in rows}, present=True)
    characters = {each.pk: each for each in wanted.select_related("karma", "owner")}
    rows = [row for row in rows if row.character_id in characters]
    for row in rows:
        row.character = characters[row.character_id]
    return rows


def _purses(characters: set[Character]) -> dict[UUID, Purse]:
    drawable = drawable_by(characters)
    pooled = {character: drawable.get(character.pk, 0) for character in characters}
    return {each.karma_id: Purse(each.karma.balance + more, more) for each, more in pooled.items()}


def _fighter(encounter: Encounter, row: Combatant, profile: Profile, purse: Purse) -> Fighter:
    fighter = Fighter(
        who_in(encounter, row),
        profile,
        load_vitals(row.vitals),
        Side(row.side),
        is_npc=row.character.is_npc,
        part=_part_in(row),
    )
    fighter.purse = purse
    return fighter


def _part_in(row: Combatant) -> Part:
    """Each field of a part has a column of its own, so that undo can tell them apart."""
    stored = {name: getattr(row, name) for name in PART_FIELDS}
    return msgspec.convert({name: value for name, value in stored.items() if value != ""}, Part)


def _store_part(row: Combatant, fighter: Fighter) -> None:
    stored = _part_in(row)
    for name in PART_FIELDS:
        if (value := getattr(fighter, name)) != getattr(stored, name):
            blank = value is None and not getattr(Combatant, name).field.null
            setattr(row, name, "" if blank else plain(value))


def store_table(table: Table, draft: Draft) -> None:
    """Everything but Karma, which goes through the ledger."""
    encounter, fight = table.encounter, table.fight
    encounter.phase, encounter.mode = fight.phase.value, fight.mode.value
    encounter.turn, encounter.turn_began = fight.turn, fight.turn_began
    if fight.turn and encounter.started_at is None:
        encounter.started_at = timezone.now()
    if fight.phase is Phase.OVER and encounter.finished_at is None:
        encounter.finished_at = timezone.now()
    draft.campaign.clock = fight.now
    encounter.zones = plain(fight.zones)
    store_props(table.props, fight)
    store_arrivals(draft, encounter, table.rows, fight)
    if table.board:
        store_spots(draft, table.board, table.rows, fight)
    for key, row in table.rows.items():
        row.present = key in fight.fighters
        fighter = fight.fighters[key] if row.present else fight.departed[key]
        store_vitals(row.vitals, fighter.vitals)
        _store_part(row, fighter)
