"""A build as it works just now: switches thrown, states borne, and nested mechanics laid flat.

Whatever reads mechanics then needs no idea of states. A state is one more power to it.
"""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import asdict, replace

from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.build import Build, Gear, Item, Nature, Power, number_of
from rules.datafiles import read_toml
from rules.editions import Edition
from rules.mechanics import Flag, Layer, Mechanic, Restriction, Spread, Tag, Warding
from rules.ranks import rank_of, shifted_score
from rules.stats import HALVES, Stat

NATURES = msgspec.convert(read_toml("natures.toml"), dict[Nature, tuple[Mechanic, ...]])
_IN_AN_ITEM = kinds.Limit(Restriction.ITEM)


class Borne(msgspec.Struct, frozen=True):
    """A state, as far as a profile cares."""

    id: str
    name: str
    number: int
    gives: tuple[Mechanic, ...]
    borrowed: bool = False
    """It counts as one of the bearer's own powers."""


class Changes(msgspec.Struct, frozen=True):
    switches: tuple[tuple[str, bool], ...] = ()
    """The toggles that have been thrown, by id."""
    borne: tuple[Borne, ...] = ()
    silenced: frozenset[str] = frozenset()
    """The ids of powers and gear that have been taken away."""


UNCHANGED = Changes()


class Working(Build, frozen=True, kw_only=True):
    """Never stored."""

    flat: tuple[Item, ...]
    own_powers: frozenset[str]
    dormant: frozenset[str]
    """The powers and gear that do nothing just now."""
    switched_on: frozenset[str]

    def items(self) -> Iterator[Item]:
        return iter(self.flat)


def toggle_id(item: Item, index: int) -> str:
    return f"{item.id}.toggle{index}"


def working_build(build: Build, changes: Changes = UNCHANGED) -> Working:
    """Its scores are still the build's own: see `reranked`."""
    states = [
        Power(id=s.id, name=s.name, number=s.number, mechanics=s.gives) for s in changes.borne
    ]
    own = {power.id for power in build.powers} | {s.id for s in changes.borne if s.borrowed}
    carried = (item for item in build.items() if not isinstance(item, Gear) or item.quantity)
    items = [*carried, *states]
    if build.nature in NATURES:
        items.append(Item(id="nature", name=build.nature.title(), mechanics=NATURES[build.nature]))
    dormant, switched_on = set(changes.silenced), set[str]()
    flat = [_flat(item, build, dict(changes.switches), switched_on) for item in items]
    if any(kinds.Has(Flag.POWERLESS) in item.mechanics for item in flat if item.id not in own):
        dormant |= own - {item.id for item in flat if _IN_AN_ITEM in item.mechanics}
    flat = _loaded([item for item in flat if item.id not in dormant])
    return Working(
        **asdict(build),
        flat=tuple(flat),
        own_powers=frozenset(own),
        dormant=frozenset(dormant),
        switched_on=frozenset(switched_on),
    )


def _flat(item: Item, build: Build, switches: dict[str, bool], switched_on: set[str]) -> Item:
    """What is unfolded goes last, so that ids made from a mechanic's place stay the same."""
    mechanics = list(item.mechanics)
    if isinstance(item, Power):
        mechanics += (found for limit in item.limitations for found in limit.mechanics)
        if basis := next((m for m in mechanics if isinstance(m, kinds.Basis)), None):
            item = replace(item, number=abs(build.score(basis.stat)))
    limits = {m.rule for m in mechanics if isinstance(m, kinds.Limit)}
    number, toggles = number_of(item, None), 0
    for mechanic in mechanics:  # It grows as this runs.
        match mechanic:
            case kinds.Tier(above=above) if mechanic.holds(number):
                if above is None or rank_of(number) > build.rank(above):
                    mechanics += mechanic.gives
            case kinds.Toggle(state):
                key, toggles = toggle_id(item, toggles), toggles + 1
                if Restriction.ALWAYS_ON in limits or switches.get(key, mechanic.starts_on):
                    switched_on.add(key)
                    mechanics += state.gives
                    mechanics += [kinds.Bonus(state.columns)] if state.columns else []
            case kinds.Ward():
                mechanics += _warding(mechanic)
    by_touch = Restriction.TOUCH in limits
    return replace(item, mechanics=tuple(_settled(m, number, by_touch) for m in mechanics))


def _warding(ward: kinds.Ward) -> Iterator[Mechanic]:
    resistance = kinds.Protection(Layer.RESISTANCE, ward.amount)
    if ward.against:
        yield replace(resistance, against=ward.against)
    for tag in ward.tags:
        yield replace(resistance, element=tag)
        if ward.does is Warding.RESIST:
            yield kinds.StandIn(when=(Tag.RESIST, tag), number=ward.amount, at_least=1)
    if not (ward.against or ward.tags or ward.does is Warding.RESIST):
        yield kinds.Protection(Layer.RESISTANCE, against=(DamageClass.ENERGY,))


def _settled(mechanic: Mechanic, number: int, by_touch: bool) -> Mechanic:
    match mechanic:
        case kinds.Movement(columns=columns) if columns:
            stated = number if mechanic.number is None else mechanic.number
            return kinds.Movement(mechanic.mode, shifted_score(stated, columns))
        case kinds.Strike() | kinds.Use() if by_touch:
            return replace(mechanic, range=0, spread=Spread.ONE)
        case kinds.Affliction() if by_touch:
            return replace(mechanic, range=0)
    return mechanic


def _loaded(items: list[Item]) -> list[Item]:
    """Each gun gains an attack for each kind of ammunition carried."""
    rounds = [m for item in items for m in item.mechanics if isinstance(m, kinds.Ammunition)]
    if not rounds:
        return items
    return [replace(item, mechanics=(*item.mechanics, *_firing(item, rounds))) for item in items]


def _firing(item: Item, rounds: Iterable[kinds.Ammunition]) -> Iterator[kinds.Strike]:
    strikes = (m for m in item.mechanics if isinstance(m, kinds.Strike))
    gun = next((s for s in strikes if Tag.GUN in s.tags and Tag.ENERGY_GUN not in s.tags), None)
    for load in rounds if gun else ():
        assert gun is not None
        yield replace(
            gun,
            name=f"{item.name} ({load.name})",
            form=load.form or gun.form,
            deals=load.deals or gun.deals,
            damage=gun.damage if load.damage is None else load.damage,
            piercing=load.piercing,
            tags=(*gun.tags, *load.tags),
        )


def on_what_is_rolled(build: Working, edition: Edition) -> Working:
    """Where there are no halves, whatever helps or changes one does so to its whole ability."""

    def widened(rule: Mechanic) -> Mechanic:
        if isinstance(rule, kinds.Rerank):
            rule = replace(rule, feeds=tuple(map(edition.rolled, rule.feeds)))
        if isinstance(rule, kinds.Bonus | kinds.StandIn | kinds.Rerank):
            rule = replace(rule, on=tuple(dict.fromkeys(map(edition.rolled, rule.on))))
        return rule

    if edition.halves:
        return build
    flat = (replace(item, mechanics=tuple(map(widened, item.mechanics))) for item in build.flat)
    return replace(build, flat=tuple(flat))


def reranked(build: Working, *, for_health: bool = False) -> Working:
    """With the abilities that its states raise and lower, or only those that move Health too."""
    for item, rule in list(build.mechanics(kinds.Rerank)):
        if rule.moves_health or not for_health:
            build = _rerank(build, rule, number_of(item, rule.number))
    return build


def _rerank(build: Working, rule: kinds.Rerank, number: int) -> Working:
    def moved(score: int) -> int:
        if rule.columns < 0:
            return shifted_score(score, rule.columns)
        if rule.lowers:
            return min(score, number)
        return max(score, number, shifted_score(score, rule.columns))

    scores = {stat: moved(build.score(stat)) for stat in _with_halves(build, rule.on)}
    lost = sum(
        max(build.score(stat) - scores.get(stat, 0), 0) for stat in rule.on if stat in scores
    )
    for index, fed in enumerate(rule.feeds):
        share = (lost + index) // len(rule.feeds)
        scores |= {stat: build.score(stat) + share for stat in _with_halves(build, [fed])}
    return replace(
        build,
        abilities=build.abilities | {s: n for s, n in scores.items() if not s.is_half},
        secondaries=build.secondaries | {s: n for s, n in scores.items() if s.is_half},
    )


def _with_halves(build: Build, stats: Iterable[Stat]) -> Iterator[Stat]:
    """Resources and Popularity are no part of a body, and are left out."""
    for stat in stats:
        if stat.primary in build.abilities:
            yield stat
            yield from (half for half in HALVES.get(stat, ()) if half in build.secondaries)
