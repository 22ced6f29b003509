"""Whether the heroes have won."""

from combat.table import Table
from rules.combat.state import Side


def is_won(table: Table) -> bool:
    """No foe is left in a running fight. Hidden ones count, so only the Judge may be told."""
    fight = table.fight
    if not table.encounter.running or table.encounter.pending:
        return False
    fighters = fight.fighters.values()
    left = {fight.side_of(each) for each in fighters if each.conscious and not each.withdrawn}
    return Side.FOES not in left and any(each.side is Side.FOES for each in fighters)
