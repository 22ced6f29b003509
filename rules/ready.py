"""The uses, toggles, triggers and traits that a working build has ready."""

from collections.abc import Iterator
from typing import Generic, TypeVar

import msgspec

from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.build import Item, number_of
from rules.mechanics import Flag, Mechanic, Restriction, Tag, Warding
from rules.rank_tables import POWER_RANGE, THROWING_RANGE
from rules.ranks import Rank, rank_of, shifted_score
from rules.stats import Stat
from rules.working import Working

M = TypeVar("M", bound=Mechanic, covariant=True)


class Ready(msgspec.Struct, Generic[M], frozen=True):
    """A mechanic, with what it takes from the power, gear or state that carries it."""

    id: str
    item: str
    """The carrier's id."""
    source: str
    """The carrier's name."""
    number: int
    rule: M
    is_power: bool = True
    range: int | None = None
    """Of a use, in areas. 0 is touch, and None has no limit."""

    @property
    def name(self) -> str:
        return getattr(self.rule, "name", "") or self.source

    @property
    def rank(self) -> Rank:
        return rank_of(self.number)


class Kit(msgspec.Struct, frozen=True, kw_only=True):
    flags: frozenset[Flag] = frozenset()
    uses: tuple[Ready[kinds.Use], ...] = ()
    """Stunts among them, learned or not."""
    toggles: tuple[Ready[kinds.Toggle], ...] = ()
    switched_on: frozenset[str] = frozenset()
    triggers: tuple[Ready[kinds.Trigger], ...] = ()
    exposures: tuple[Ready[kinds.Exposure], ...] = ()
    wards: tuple[Ready[kinds.Ward], ...] = ()
    """Those that absorb or reflect something named."""
    limits: tuple[Ready[kinds.Limit], ...] = ()
    movements: tuple[Ready[kinds.Movement], ...] = ()
    forms: tuple[Ready[kinds.Has], ...] = ()
    """The powers that switch to an alternate form."""
    immunities: tuple[kinds.Immunity, ...] = ()
    frailties: tuple[kinds.Frailty, ...] = ()
    luck: tuple[kinds.Luck, ...] = ()
    reach: int = 0
    working: frozenset[str] = frozenset()
    """The ids of everything whose mechanics are in effect."""
    dormant: frozenset[str] = frozenset()

    def limit(self, item: str, rule: Restriction) -> kinds.Limit | None:
        found = (each.rule for each in self.limits if each.item == item and each.rule.rule is rule)
        return next(found, None)

    def is_immune(
        self, deals: DamageClass | None, tags: frozenset[Tag], *, holds: bool = False
    ) -> bool:
        return any(
            (matches(rule, deals, tags) or (holds and rule.holds)) and tags.isdisjoint(rule.unless)
            for rule in self.immunities
        )


NO_KIT = Kit()


def matches(
    rule: kinds.Immunity | kinds.Ward | kinds.Frailty,
    deals: DamageClass | None,
    tags: frozenset[Tag],
) -> bool:
    return deals in rule.against or not tags.isdisjoint(rule.tags)


def kit_of(build: Working) -> Kit:
    def rules(kind: type[M]) -> tuple[M, ...]:
        return tuple(rule for _, rule in build.mechanics(kind))

    def ready(kind: type[M]) -> tuple[Ready[M], ...]:
        return tuple(found for item in build.items() for found in _ready_in(build, item, kind))

    toggles = ready(kinds.Toggle)
    return Kit(
        flags=frozenset(rule.flag for rule in rules(kinds.Has)),
        uses=ready(kinds.Use),
        toggles=toggles,
        switched_on=build.switched_on & {toggle.id for toggle in toggles},
        triggers=ready(kinds.Trigger),
        exposures=ready(kinds.Exposure),
        wards=tuple(
            ward
            for ward in ready(kinds.Ward)
            if ward.rule.does is not Warding.RESIST and (ward.rule.against or ward.rule.tags)
        ),
        limits=ready(kinds.Limit),
        movements=ready(kinds.Movement),
        forms=tuple(has for has in ready(kinds.Has) if has.rule.flag is Flag.CHANGES_FORM),
        immunities=rules(kinds.Immunity),
        frailties=rules(kinds.Frailty),
        luck=rules(kinds.Luck),
        reach=max((rule.areas for rule in rules(kinds.Reach)), default=0),
        working=frozenset(item.id for item in build.items()),
        dormant=build.dormant,
    )


def _ready_in(build: Working, item: Item, kind: type[M]) -> Iterator[Ready[M]]:
    is_power = item.id in build.own_powers
    for index, rule in enumerate(found for found in item.mechanics if isinstance(found, kind)):
        use = rule.use if isinstance(rule, kinds.Trigger) else rule
        number, reach = number_of(item, None), None
        if isinstance(use, kinds.Use):
            number = shifted_score(number_of(item, use.number), use.columns)
            reach = _range(build, use, number, is_power=is_power)
        elif isinstance(rule, kinds.Ward):
            number = number_of(item, rule.amount)
        elif isinstance(rule, kinds.Movement):
            number = number_of(item, rule.number)
        key = f"{item.id}.{kind.__struct_config__.tag}{index}"
        yield Ready(key, item.id, item.name, number, rule, is_power, reach)


def _range(build: Working, use: kinds.Use, number: int, *, is_power: bool) -> int | None:
    if use.range is not None:
        return use.range
    if use.form and not use.form.row.ranged:
        return 0
    return POWER_RANGE.get(rank_of(number)) if is_power else THROWING_RANGE[build.rank(Stat.UPPER)]
