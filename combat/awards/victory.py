"""Whether the heroes have won."""

from collections.abc import Iterable

from combat.table import Table
from rules.combat.props import Countdown, Hazard, Prop
from rules.combat.scene.bystanders import in_peril
from rules.combat.state import Fight, Side


def is_won(table: Table) -> bool:
    """No foe is left in a running fight. Hidden ones count, so only the Judge may be told."""
    fight = table.fight
    if not table.encounter.running or table.encounter.pending:
        return False
    if is_pressing(fight):
        return False
    fighters = fight.fighters.values()
    left = {fight.side_of(each) for each in fighters if each.conscious and not each.withdrawn}
    return Side.FOES not in left and any(each.side is Side.FOES for each in fighters)


def is_pressing(fight: Fight) -> bool:
    """A bomb that can still be stopped, or people left in a fire, is work for the heroes."""
    if any(countdown.task for countdown in fight.in_play(Countdown)):
        return True
    return any(fight.in_play(Hazard)) and bool(in_peril(fight))


def beat_the_clock(props: Iterable[Prop]) -> bool | None:
    """Whether every decisive countdown was stopped. None if there is none."""
    clocks = (prop for prop in props if isinstance(prop, Countdown))
    stopped = [clock.stopped for clock in clocks if clock.decisive]
    return all(stopped) if stopped else None
