"""The attacks that a build has ready: bare hands, weapons and powers."""

from collections.abc import Iterator

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.build import Build, Item, Power
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.feats import Shift
from rules.mechanics import Spread, Strike, Tag
from rules.rank_tables import POWER_RANGE, THROWING_RANGE
from rules.ranks import Rank, rank_of, shifted_score
from rules.stats import Stat

_THROWS = (AttackForm.BLUNT_THROW, AttackForm.EDGED_THROW)
GRIP_TAGS = {AttackForm.GRAPPLE: frozenset({Tag.GRAPPLE}), AttackForm.GRAB: frozenset({Tag.GRAB})}
_BLUNT = (AttackForm.BLUNT, AttackForm.BLUNT_THROW)


class Weapon(msgspec.Struct, frozen=True, kw_only=True):
    """Anything to attack with."""

    id: str
    name: str
    form: AttackForm
    damage: int
    deals: DamageClass
    tags: frozenset[Tag]
    range: int | None = None
    """In areas, for a ranged attack. None has no limit."""
    piercing: bool = False
    spread: Spread = Spread.ONE
    aimed_with: Stat | None = None
    """Left out, the form's usual ability."""
    as_strength: bool = False
    """A power's grapple or grab, whose `damage` is the Strength behind it."""
    column: Rank | None = None
    """Rolled in place of an ability."""

    @property
    def item(self) -> str:
        """The id of the power or gear behind it, if there is one."""
        return self.id.partition(".")[0]

    @property
    def rolled_on(self) -> Stat:
        """In the core edition."""
        return self.stat_in(CORE)

    def stat_in(self, edition: Edition) -> Stat:
        return self.aimed_with or edition.attack_stats[self.form]

    def range_shift(self, areas: int) -> Shift:
        """Powers lose a column an area past their range; weapons, an area after the first."""
        if not self.form.row.ranged:
            return Shift(0)
        if Tag.POWER in self.tags:
            return Shift(0 if self.range is None else min(self.range - areas, 0), "range")
        if self.range is not None and areas > self.range:
            raise RuleError(f"{self.name} cannot reach that far.", field="areas")
        return Shift(min(1 - areas, 0), "range")


def weapons_of(build: Build, *, stunts: bool = False) -> tuple[Weapon, ...]:
    """Hardest first, and of two that hit as hard, the one that will not kill."""
    found = [] if stunts else list(_bare_hands(build))
    for item in build.items():
        strikes = (mechanic for mechanic in item.mechanics if isinstance(mechanic, Strike))
        found += (
            _weapon(build, item, strike, index)
            for index, strike in enumerate(strikes)
            if strike.stunt is stunts
        )
    return tuple(sorted(found, key=lambda w: (w.as_strength, -w.damage, w.form.row.lethal)))


def improvised(form: AttackForm, damage: int) -> Weapon:
    """An attack that is not on the sheet."""
    return Weapon(
        id=form.value,
        name=f"{form.row.label} attack",
        form=form,
        damage=damage,
        deals=form.row.deals,
        tags=form_tags(form),
    )


def form_tags(form: AttackForm) -> frozenset[Tag]:
    tags = {Tag.ATTACK, Tag.RANGED if form.row.ranged else Tag.MELEE}
    return frozenset(tags | {Tag.THROWN} if form in _THROWS else tags)


def _bare_hands(build: Build) -> Iterator[Weapon]:
    punch = Weapon(
        id="punch",
        name="Punch",
        form=AttackForm.BLUNT,
        damage=build.score(Stat.UPPER),
        deals=DamageClass.BLUNT,
        tags=form_tags(AttackForm.BLUNT) | {Tag.UNARMED},
    )
    yield punch
    if build.score(Stat.LOWER) > punch.damage:
        yield msgspec.structs.replace(punch, id="kick", name="Kick", damage=build.score(Stat.LOWER))


def _weapon(build: Build, item: Item, strike: Strike, index: int) -> Weapon:
    source = Tag.POWER if isinstance(item, Power) else Tag.WEAPON
    if isinstance(item, Power) and strike.columns:
        item = msgspec.structs.replace(item, number=shifted_score(item.number, strike.columns))
    name = f"{item.name} ({strike.form.row.label.lower()})" if index else item.name
    kind = GRIP_TAGS.get(strike.form) if strike.as_strength else None
    return Weapon(
        id=f"{item.id}.{index}",
        name=strike.name or name,
        spread=strike.spread,
        aimed_with=strike.aimed_with,
        as_strength=kind is not None,
        form=strike.form,
        damage=_damage(build, item, strike),
        deals=strike.deals or strike.form.row.deals,
        tags=(kind or form_tags(strike.form)) | {source, *strike.tags},
        range=_range(build, item, strike),
        piercing=strike.piercing,
    )


def _damage(build: Build, item: Item, strike: Strike) -> int:
    strength = build.score(Stat.UPPER)
    if strike.material is None:
        if strike.damage is not None:
            return strike.damage
        return item.number if isinstance(item, Power) else strength
    muscle = min(strength, strike.material)
    if strike.form not in _BLUNT:
        return max(strike.damage or 0, muscle)
    if strike.form is AttackForm.BLUNT and rank_of(strike.material) > rank_of(strength):
        return max(rank_of(strength).shifted(1).numbers.start, strength)
    return muscle


def _range(build: Build, item: Item, strike: Strike) -> int | None:
    if not (strike.form.row.ranged or strike.as_strength) or strike.range is not None:
        return strike.range
    if isinstance(item, Power):
        return POWER_RANGE.get(item.rank)
    return THROWING_RANGE[build.rank(Stat.UPPER)] if strike.form in _THROWS else None
