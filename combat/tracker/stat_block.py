from dataclasses import dataclass

from characters.sheet.rows import AbilityRow, ability_rows
from combat.table import Table
from rules.combat.state import Fighter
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


def stat_block(table: Table, fighter: Fighter) -> StatBlock:
    return StatBlock(
        id=fighter.id,
        name=fighter.who.name,
        url=table.rows[fighter.id].character.get_absolute_url(),
        abilities=ability_rows(fighter.profile.build, ABILITIES, table.fight.edition),
        body=fighter,
        profile=fighter.profile,
        karma=fighter.purse.own,
        negative_health=fighter.negative_health,
        mental_health=fighter.mental_health,
    )
