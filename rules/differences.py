"""How one copy differs from the rest.

It is relative to the sheet, so it stays true when the sheet is edited or takes another form.
"""

import msgspec
from msgspec.structs import replace

from rules.build import Build, Gear, Quirk
from rules.mechanics import Adjustment, Total
from rules.ranks import shifted_score
from rules.stats import Stat, in_sheet_order
from rules.wording import signed


class Difference(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    columns: dict[Stat, int] = {}
    """Ranks above or below the rest, by primary ability. Its halves move with it."""
    health: int = 0
    """On top of what the abilities add up to."""
    gear: tuple[Gear, ...] = ()


def differing(build: Build, difference: Difference) -> Build:
    """`build` is the form in use."""

    def moved(scores: dict[Stat, int]) -> dict[Stat, int]:
        columns = difference.columns
        return {stat: shifted_score(n, columns.get(stat.primary, 0)) for stat, n in scores.items()}

    quirks = build.quirks
    if difference.health:
        more = Adjustment(Total.HEALTH, amount=difference.health)
        quirks = (*quirks, Quirk(id="difference", name="Unlike the rest", mechanics=(more,)))
    return replace(
        build,
        abilities=moved(build.abilities),
        secondaries=moved(build.secondaries),
        gear=(*build.gear, *difference.gear),
        quirks=quirks,
    )


def in_words(difference: Difference) -> tuple[str, ...]:
    return (
        *([f"called {difference.name}"] if difference.name else []),
        *(
            f"{stat.capitalize()} {signed(n)} CS"
            for stat, n in in_sheet_order(difference.columns).items()
        ),
        *([f"Health {signed(difference.health)}"] if difference.health else []),
        *(item.name for item in difference.gear),
    )
