"""The stock NPCs as a Judge browses them."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.seats import Seat
from characters.editing.wording import title_of
from characters.faces.emblems import Face, pick_emblem
from characters.models import Kind
from characters.selectors import roster
from characters.sheet.rows import AbilityRow, ability_rows
from characters.stock.catalog import StockNpc, stock
from rules.mechanics import Total
from rules.stats import ABILITIES
from rules.totals import total_of


@dataclass(frozen=True)
class Listing:
    npc: StockNpc
    abilities: list[AbilityRow]
    health: int
    kit: list[str]
    """Talents and gear."""
    on_roster: UUID | None

    @property
    def face(self) -> Face:
        """The one that it will have on the roster."""
        return pick_emblem(self.npc.name).face(foe=True)


def stock_on_roster(seat: Seat) -> dict[str, UUID]:
    """Goes by name, so renaming or archiving an NPC frees its stock entry to be added again."""
    seat.require_judge()
    npcs = roster(seat).filter(kind=Kind.NPC, name__in=[npc.name for npc in stock()])
    return dict(npcs.values_list("name", "pk"))


def gallery(seat: Seat, search: str = "") -> list[Listing]:
    """In the order of the file, which keeps each group together."""
    added = stock_on_roster(seat)
    found = {npc.key for npc in stock().search(search)}
    return [
        Listing(
            npc,
            ability_rows(npc.build, ABILITIES, seat.campaign.edition),
            total_of(npc.build, Total.HEALTH).value,
            [title_of(item) for item in (*npc.build.talents, *npc.build.gear)],
            added.get(npc.name),
        )
        for npc in stock()
        if npc.key in found
    ]
