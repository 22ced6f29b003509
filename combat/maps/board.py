"""An encounter's map and tokens, read from their rows."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from campaigns.journal.writing import Draft
from combat.maps.models import AreaMap, Token
from combat.models import Encounter
from rules.areas import Area, Grid, Spot
from rules.combat.state import Fight


class SetOut(msgspec.Struct, frozen=True):
    turn: int
    spot: Spot


class Slam(msgspec.Struct, frozen=True):
    turn: int
    areas: int
    to: Spot
    secret: bool = False
    """Its direction would show where a hidden attacker stands."""


def grid_of(row: AreaMap) -> Grid:
    return Grid(row.columns, row.rows, row.ruler, msgspec.convert(row.areas, dict[str, Area]))


@dataclass(frozen=True)
class Board:
    """Spots are settled as they are read, so a map that shrinks or is undone strands nobody."""

    row: AreaMap
    tokens: dict[str, Token]
    """By combatant. Those taken off the map are here too."""
    turn: int

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.row)

    @property
    def entrances(self) -> list[Spot]:
        return list(map(self.grid.settled, msgspec.convert(self.row.entrances, list[Spot])))

    def _placed(self, key: str) -> Token | None:
        token = self.tokens.get(key)
        return token if token and token.present else None

    def spot(self, key: str) -> Spot | None:
        token = self._placed(key)
        return self.grid.settled(msgspec.convert(token.spot, Spot)) if token else None

    def start(self, key: str) -> Spot | None:
        """Where the combatant stood before moving this turn."""
        token = self._placed(key)
        set_out = msgspec.convert(token.set_out, SetOut) if token and token.set_out else None
        if set_out and set_out.turn == self.turn:
            return self.grid.settled(set_out.spot)
        return self.spot(key)

    def slam(self, key: str, *, public: bool = False) -> Slam | None:
        """An offer lapses with its turn."""
        token = self._placed(key)
        slam = msgspec.convert(token.slam, Slam) if token and token.slam else None
        if slam is None or slam.turn != self.turn or (public and slam.secret):
            return None
        return msgspec.structs.replace(slam, to=self.grid.settled(slam.to))

    def seen_by_players(self, fight: Fight) -> object:
        tokens = [
            (key, self.spot(key), fighter.who.veiled or self._of_an_open_hero(key))
            for key, fighter in fight.fighters.items()
            if not fighter.who.hidden
        ]
        zones = [(zone.area, zone.mark.name) for zone in fight.zones]
        return self.grid, self.row.picture, self.row.drawn, tokens, zones

    def _of_an_open_hero(self, key: str) -> object:
        return self.start(key), self.slam(key, public=True)


def tokens_of(encounter: Encounter, draft: Draft | None = None) -> dict[str, Token]:
    tokens = Token.objects.filter(combatant__encounter=encounter)
    return {str(token.combatant_id): draft.track(token) if draft else token for token in tokens}


def load_board(encounter: Encounter, draft: Draft | None = None) -> Board | None:
    row = next(iter(AreaMap.objects.filter(encounter=encounter, present=True)), None)
    if row is None:
        return None
    return Board(draft.track(row) if draft else row, tokens_of(encounter, draft), encounter.turn)
