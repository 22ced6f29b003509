"""The powers and gear that a build has ready which a target resists rather than soaks up."""

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.build import Build, Item, Power, number_of
from rules.mechanics import Affliction, Outcome, Tag
from rules.rank_tables import POWER_RANGE, THROWING_RANGE
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.weapons import form_tags


class Threat(msgspec.Struct, frozen=True, kw_only=True):
    """One affliction on a sheet. `rules.mechanics.Affliction` explains the fields they share."""

    id: str
    name: str
    number: int
    """The intensity as a number, and the damage if that is the outcome."""
    resisted_by: Stat
    resist_tags: frozenset[Tag]
    """For the target's roll."""
    outcome: Outcome
    deals: DamageClass
    condition: str
    columns: int
    turns: int | None
    form: AttackForm | None
    attack_tags: frozenset[Tag]
    """For the attack roll, if there is one."""
    range: int | None
    """In areas. 0 is touch, and None has no limit."""

    @property
    def intensity(self) -> Rank:
        return rank_of(self.number)


def threats_of(build: Build) -> tuple[Threat, ...]:
    return tuple(
        _threat(build, item, mechanic, index)
        for item in build.items()
        for index, mechanic in enumerate(item.mechanics)
        if isinstance(mechanic, Affliction)
    )


def _threat(build: Build, item: Item, affliction: Affliction, index: int) -> Threat:
    aiming = form_tags(affliction.form) if affliction.form else {Tag.ATTACK}
    source = Tag.POWER if isinstance(item, Power) else Tag.WEAPON
    label = (affliction.condition or affliction.outcome).lower()
    return Threat(
        id=f"{item.id}.affliction{index}",
        name=f"{item.name} ({label})" if index else item.name,
        number=number_of(item, affliction.intensity),
        resisted_by=affliction.resisted_by,
        resist_tags=frozenset({Tag.RESIST, *affliction.tags}),
        outcome=affliction.outcome,
        deals=affliction.deals,
        condition=affliction.condition,
        columns=affliction.columns,
        turns=affliction.turns,
        form=affliction.form,
        attack_tags=frozenset({source, *aiming, *affliction.tags}),
        range=_range(build, item, affliction),
    )


def _range(build: Build, item: Item, affliction: Affliction) -> int | None:
    if affliction.range is not None:
        return affliction.range
    if affliction.form and not affliction.form.row.ranged:
        return 0
    if isinstance(item, Power):
        return POWER_RANGE.get(item.rank)
    return THROWING_RANGE[build.rank(Stat.UPPER)]
