"""Fits a catalog entry's mechanics to the figures that a sheet states. The rest of them stay."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from characters.importing.armor import guards, with_stops
from characters.importing.figures import Figures
from rules import mechanics as kinds
from rules.attack_forms import AttackForm, DamageClass
from rules.mechanics import Aim, Layer, Mechanic, Strike, Tag
from rules.rank_tables import POWER_RANGE
from rules.ranks import rank_of, shifted_score

Mechanics = tuple[Mechanic, ...]

_IN_HAND = {DamageClass.BLUNT: AttackForm.BLUNT, DamageClass.EDGED: AttackForm.EDGED}
_AT_RANGE = {
    DamageClass.BLUNT: AttackForm.BLUNT_THROW,
    DamageClass.EDGED: AttackForm.EDGED_THROW,
    DamageClass.SHOOTING: AttackForm.SHOOTING,
    DamageClass.FORCE: AttackForm.FORCE,
    DamageClass.ENERGY: AttackForm.ENERGY,
}
_ENERGIES = frozenset((Tag.FIRE, Tag.COLD, Tag.ELECTRICITY, Tag.RADIATION, Tag.CORROSIVE))
_NUMBER_FIELDS: dict[type, str] = {
    Strike: "damage",
    kinds.Protection: "amount",
    kinds.Ward: "amount",
    kinds.Affliction: "intensity",
    kinds.Movement: "number",
    kinds.StandIn: "number",
    kinds.Rerank: "number",
    kinds.Use: "number",
}
"""The field of each that, left out, is the number of the power that carries it."""


def is_blow(mechanic: Mechanic) -> bool:
    """An attack that hurts, and needs no learning."""
    return isinstance(mechanic, Strike) and not (mechanic.stunt or mechanic.as_strength)


def fitted(mechanics: Mechanics, figures: Figures, number: int | None) -> Mechanics:
    """`number` is the stated rank. Whatever follows it is left out, as in a power."""
    if number is not None:
        mechanics = tuple(_following_the_rank(mechanics))
    if figures.stops and not guards(mechanics):
        hazards_only = all(stop.hazards and not stop.against for stop in figures.stops)
        mechanics = (*mechanics, kinds.Ward() if hazards_only else kinds.Protection(Layer.ARMOR))
    if figures.attacks and not any(map(is_blow, mechanics)):
        mechanics = (*mechanics, _new_blow(figures))
    if guards(mechanics):
        mechanics = with_stops(mechanics, figures.stops, number)
    mechanics = _in_form(mechanics, figures)
    return tuple(_with_figures(mechanic, figures, number) for mechanic in mechanics)


def _following_the_rank(mechanics: Mechanics) -> Iterator[Mechanic]:
    """The stated rank stands in for an ability, a shift, or a weapon's printed figure."""
    for mechanic in mechanics:
        if isinstance(mechanic, Strike) and is_blow(mechanic):
            yield replace(mechanic, damage=None, material=None, columns=0)
        elif isinstance(mechanic, kinds.Movement):
            yield kinds.Movement(mechanic.mode)
        elif isinstance(mechanic, kinds.Use) and not mechanic.stunt:
            yield replace(mechanic, number=None)
        elif not isinstance(mechanic, kinds.Basis):
            yield mechanic


def _new_blow(figures: Figures) -> Strike:
    deals, far = figures.deals, bool(figures.range) and not figures.reach
    if deals is None and not _ENERGIES.isdisjoint(figures.hazards):
        deals = DamageClass.ENERGY
    if deals is None:
        return Strike(AttackForm.FORCE if far or figures.hazards else AttackForm.BLUNT)
    if figures.range == 0:
        burns = deals is DamageClass.ENERGY
        return _dealing(Strike(AttackForm.EDGED if burns else AttackForm.BLUNT), deals, far=False)
    return _dealing(Strike(AttackForm.FORCE), deals, far=far or deals not in _IN_HAND)


def _dealing(strike: Strike, deals: DamageClass, *, far: bool) -> Strike:
    far = far or deals is DamageClass.SHOOTING
    form = (_AT_RANGE if far else _IN_HAND).get(deals, strike.form)
    return replace(strike, form=form, deals=None if form.row.deals is deals else deals)


def _class_of(blow: Strike) -> DamageClass:
    return blow.deals or blow.form.row.deals


def _in_form(mechanics: Mechanics, figures: Figures) -> Mechanics:
    """A stated class of damage replaces the catalog's, and its other choices."""
    deals = figures.deals or (figures.form.row.deals if figures.form else None)
    blows = [m for m in mechanics if isinstance(m, Strike) and is_blow(m)]
    if not blows or not (deals or figures.range):
        return mechanics
    kept = [blow for blow in blows if deals in (None, _class_of(blow))]
    if figures.form and all(blow.form is not figures.form for blow in kept):
        own = figures.deals if figures.deals is not figures.form.row.deals else None
        kept = [replace(blows[0], form=figures.form, deals=own)]
    kept = kept or [_dealing(blows[0], deals or _class_of(blows[0]), far=reaches(blows[0]))]
    if figures.range and not (figures.form or figures.reach or any(map(reaches, kept))):
        kept.append(_dealing(kept[0], _class_of(kept[0]), far=True))
    first = mechanics.index(blows[0])
    return (*mechanics[:first], *kept, *(m for m in mechanics[first:] if not is_blow(m)))


def _with_figures(mechanic: Mechanic, figures: Figures, number: int | None) -> Mechanic:
    if isinstance(mechanic, Strike) and is_blow(mechanic):
        tags = tuple(dict.fromkeys((*mechanic.tags, *figures.hazards)))
        mechanic = replace(mechanic, tags=tags, piercing=mechanic.piercing or figures.piercing)
        if figures.reach and figures.range:
            mechanic = replace(mechanic, range=figures.range)
        if figures.damage is not None:
            damage = None if figures.damage == number else figures.damage
            mechanic = replace(mechanic, damage=damage, material=None, columns=0)
        elif figures.material is not None and mechanic.material is not None:
            mechanic = replace(mechanic, material=figures.material)
    if figures.range is not None and isinstance(mechanic, Strike | kinds.Affliction | kinds.Use):
        return replace(mechanic, range=figures.range) if reaches(mechanic) else mechanic
    return mechanic


def reaches(mechanic: Mechanic) -> bool:
    """Whether it is aimed at someone farther off than a touch."""
    if isinstance(mechanic, Strike):
        return mechanic.form.row.ranged or mechanic.as_strength
    if not isinstance(mechanic, kinds.Affliction | kinds.Use) or mechanic.range == 0:
        return False
    on_self = isinstance(mechanic, kinds.Use) and mechanic.aim is Aim.SELF
    return not on_self and (mechanic.form is None or mechanic.form.row.ranged)


def at_rank(mechanics: Iterable[Mechanic], number: int | None) -> Iterator[Mechanic]:
    """For a carrier with no rank: `number` is written in. With None, what needs one is left out."""
    for mechanic in mechanics:
        if isinstance(mechanic, kinds.Tier):
            holds = number is not None and mechanic.holds(number)
            yield from at_rank(mechanic.gives if holds else (), number)
        elif isinstance(mechanic, kinds.Toggle):
            gives = tuple(at_rank(mechanic.state.gives, number))
            if gives or not mechanic.state.gives:
                yield replace(mechanic, state=replace(mechanic.state, gives=gives))
        elif isinstance(mechanic, kinds.Trigger):
            uses = (use for use in at_rank([mechanic.use], number) if isinstance(use, kinds.Use))
            yield from (replace(mechanic, use=use) for use in uses)
        elif not _needs_a_rank(mechanic):
            yield mechanic
        elif number is not None and type(mechanic) in _NUMBER_FIELDS:
            yield from _numbered(mechanic, number)


def _needs_a_rank(mechanic: Mechanic) -> bool:
    if isinstance(mechanic, kinds.Healing):
        return mechanic.regenerates
    if isinstance(mechanic, Strike) and mechanic.material is not None:
        return False
    field = _NUMBER_FIELDS.get(type(mechanic))
    return field is not None and getattr(mechanic, field) is None


def _numbered(mechanic: Mechanic, number: int) -> Iterator[Mechanic]:
    """Only a power has stunts, or a range that follows from its rank."""
    if getattr(mechanic, "stunt", False):
        return
    changes: dict[str, int | None] = {_NUMBER_FIELDS[type(mechanic)]: number}
    if isinstance(mechanic, Strike):
        changes = {"damage": shifted_score(number, mechanic.columns), "columns": 0}
    form = getattr(mechanic, "form", None)
    thrown = form in (AttackForm.BLUNT_THROW, AttackForm.EDGED_THROW)
    if reaches(mechanic) and getattr(mechanic, "range", 0) is None and not thrown:
        changes["range"] = POWER_RANGE.get(rank_of(number))
    yield replace(mechanic, **changes)
