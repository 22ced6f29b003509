"""What each color means for each action."""

import msgspec
from msgspec.structs import replace

from rules.attack_forms import AttackForm
from rules.combat.defenses import BLOCK_COLUMNS, DODGE_COLUMNS, OPENING_COLUMNS
from rules.editions import Edition
from rules.stats import Stat
from rules.wording import signed


class ActionRow(msgspec.Struct, frozen=True):
    key: str
    label: str
    stat: Stat
    results: tuple[str, ...]
    """For white, green, yellow and red."""
    source: str = "classic"


_DODGES = tuple(f"{signed(columns)} CS" if columns else "none" for columns in DODGE_COLUMNS)
_EVADED = tuple(
    f"evade, {signed(n)}\N{NO-BREAK SPACE}CS" if n else "evade" for n in OPENING_COLUMNS[1:]
)

ACTION_ROWS = {
    row.key: row
    for row in (
        *(
            ActionRow(form.value, form.row.label, form.row.rolled_on, form.row.results)
            for form in AttackForm
        ),
        ActionRow("Do", "Dodge", Stat.BALANCE, _DODGES),
        ActionRow("FD", "Fighting dodge", Stat.DEFENSE, _DODGES, "ruling"),
        ActionRow("WD", "Wrestling dodge", Stat.DEFENSE, ("held", *_DODGES[1:]), "ruling"),
        ActionRow("Ev", "Evade", Stat.DEFENSE, ("autohit", *_EVADED), "book"),
        ActionRow("Bl", "Block", Stat.STRENGTH, tuple(f"{signed(n)} CS" for n in BLOCK_COLUMNS)),
        ActionRow("Ca", "Catch", Stat.DEXTERITY, ("autohit", "autohit", "damaged", "caught")),
        ActionRow("stun", "Stun check", Stat.RESISTANCE, ("1d10 turns", "1 turn", "none", "none")),
        ActionRow(
            "slam", "Slam check", Stat.RESISTANCE, ("grand slam", "1 area", "stagger", "none")
        ),
        ActionRow(
            "kill", "Kill check", Stat.RESISTANCE, ("dying", "dying if EA, Sh", "none", "none")
        ),
    )
}
"""As the core edition has them."""

_DODGED = {"Do": AttackForm.SHOOTING, "FD": AttackForm.BLUNT, "WD": AttackForm.GRAPPLE}


def action_rows(edition: Edition) -> dict[str, ActionRow]:
    stats: dict[str, Stat | None] = {form.value: edition.attack_stats[form] for form in AttackForm}
    stats |= {key: edition.dodge_stats[form] for key, form in _DODGED.items()}
    rows = {
        key: replace(row, stat=edition.rolled(stat))
        for key, row in ACTION_ROWS.items()
        if (stat := stats.get(key, row.stat))
    }
    return rows | {"Ev": replace(rows["Ev"], source=edition.source)}
