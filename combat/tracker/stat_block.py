from dataclasses import dataclass

from characters.sheet.rows import AbilityRow, ability_rows, as_wounded
from combat.differences.services import can_differ
from combat.profiles import difference_of
from combat.table import Table
from rules.combat.state import Fighter, Phase
from rules.differences import in_words
from rules.profile import Profile
from rules.stats import ABILITIES


@dataclass(frozen=True)
class StatBlock:
    """A sheet small enough to stand beside the order. Only for whoever commands the combatant."""

    id: str
    name: str
    url: str
    abilities: list[AbilityRow]
    body: Fighter
    profile: Profile
    karma: int
    negative_health: int
    mental_health: int
    can_differ: bool = False
    differences: tuple[str, ...] = ()


def stat_block(table: Table, fighter: Fighter) -> StatBlock:
    row = table.rows[fighter.id]
    return StatBlock(
        id=fighter.id,
        name=fighter.who.name,
        url=row.character.get_absolute_url(),
        abilities=ability_rows(as_wounded(fighter), ABILITIES, table.fight.edition),
        body=fighter,
        profile=fighter.profile,
        karma=fighter.purse.own,
        negative_health=fighter.negative_health,
        mental_health=fighter.mental_health,
        can_differ=can_differ(row) and table.fight.phase is not Phase.OVER,
        differences=in_words(difference_of(row)),
    )
