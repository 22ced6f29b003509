"""Scores and mechanics in plain words, for sheets and catalog pages."""

from collections.abc import Iterable

from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.build import Build, Conditional, Gear, Item, Power, Trait
from rules.edges import Edge, columns_at
from rules.editions import CORE, Edition
from rules.feats import Shift
from rules.mechanics import Layer, Mechanic, Mode, Outcome, Tag
from rules.movement import speed_of
from rules.playable import is_played
from rules.power_terms import HAZARD_WORDS, SPREADS
from rules.power_words import Wording, titled
from rules.protection import Cover
from rules.rank_tables import POWER_RANGE
from rules.ranks import rank_of, shifted_score
from rules.stats import Stat
from rules.wording import counted, listed, shift_text, signed

_OCCASIONS = {
    Tag.ATTACK: "to attack",
    Tag.DODGE: "to dodge",
    Tag.CHARGE: "to charge",
    Tag.GRAPPLE: "to grapple",
    Tag.SQUEEZE: "to squeeze",
    Tag.GRAB: "to grab",
    Tag.ESCAPE: "to escape a hold",
    Tag.EVADE: "to evade",
    Tag.BLOCK: "to block",
    Tag.CATCH: "to catch",
    Tag.RESIST: "to resist",
    Tag.EXTRA_ATTACKS: "to earn extra attacks",
    Tag.SURPRISE_CHECK: "to notice an ambush",
    Tag.INITIATIVE: "for initiative",
    Tag.STUN_CHECK: "on stun checks",
    Tag.SLAM_CHECK: "on slam checks",
    Tag.KILL_CHECK: "on kill checks",
    Tag.MELEE: "in melee",
    Tag.RANGED: "at range",
    Tag.UNARMED: "unarmed",
    Tag.THROWN: "when throwing",
    Tag.ARTILLERY: "with artillery",
    Tag.TARGET_SURPRISED: "against a surprised foe",
    Tag.TARGET_HELD: "against a held foe",
}
_LAYERS = {
    Layer.ARMOR: "Armor",
    Layer.FIELD: "Force field",
    Layer.RESISTANCE: "Resistance",
    Layer.BARRIER: "Barrier",
}
_VERBS = {mode: f"{mode.capitalize()}s" for mode in Mode} | {Mode.FLY: "Flies"}
_OWN_RANK = "the power's rank"


def score_text(number: int, conditional: Conditional | None = None, edition: Edition = CORE) -> str:
    """`Ex (20)`, `Hypex-Ex (20)` or `HK-Ex (20)`."""
    prefixes = {
        None: "",
        Conditional.HYPEREXHAUSTIVE: f"{edition.hyperexhaustive_prefix}-",
        Conditional.HYPERKINETIC: f"{edition.hyperkinetic_prefix}-",
    }
    return f"{prefixes[conditional]}{rank_of(abs(number)).abbreviation} ({number})"


def ability_text(build: Build, stat: Stat, edition: Edition = CORE) -> str:
    surges = stat in build.hyperkinetic or stat.primary in build.hyperkinetic
    return score_text(build.score(stat), Conditional.HYPERKINETIC if surges else None, edition)


def range_text(number: int) -> str:
    """The standard range of a power with this number."""
    areas = POWER_RANGE.get(rank_of(number))
    return "unlimited" if areas is None else counted(areas, "area") if areas else "touch"


def edge_offers(edges: Iterable[Edge], edition: Edition = CORE) -> list[tuple[str, str]]:
    """An id and a label for each shift to tick: `+1 CS Acrobatics, to dodge or to evade`."""
    alike: dict[Shift, list[Edge]] = {}
    for edge in edges:
        alike.setdefault(edge.shift, []).append(edge)
    offers = []
    for shift, group in alike.items():
        when = " or ".join(dict.fromkeys(_condition(edge, edition) for edge in group))
        offers.append((group[0].id, f"{shift_text(shift)}, {when}" if when else shift_text(shift)))
    return offers


def _condition(edge: Edge, edition: Edition) -> str:
    bonus = edge.bonus
    if edge.always:
        # It is asked about only because it is on one half of the ability.
        return f"for {_stats(bonus.on, edition)}" if edition.halves else ""
    chosen = f"with {edge.specialty or 'the specialty'}" if bonus.specialty_only else ""
    return _line(bonus.note or _occasion(bonus.when), chosen)


def describe_item(item: Item, edition: Edition = CORE) -> list[str]:
    """A line for each of an item's mechanics, with its own number, level and specialty.

    Stunts yet to be learned and the size of a magazine are left out, to keep a sheet short.
    """
    by_ability = any(isinstance(mechanic, kinds.Basis) for mechanic in item.mechanics)
    number = item.number if isinstance(item, Power) and not by_ability else None
    level, specialty = (item.level, item.specialty) if isinstance(item, Trait) else (1, item.name)
    gear = isinstance(item, Gear)
    lines = [
        describe(m, number=number, level=level, specialty=specialty, edition=edition, is_gear=gear)
        for m in item.mechanics
        if _is_in_use(item, m)
    ]
    if isinstance(item, Power) and item.ranged:
        lines.append(f"Range: {range_text(item.number)}")
    return [line for line in lines if line]


def _is_in_use(item: Item, mechanic: Mechanic) -> bool:
    if isinstance(mechanic, kinds.Limit):
        return mechanic.rule is not kinds.Restriction.SHOTS
    learned = {name.casefold() for name in item.stunts} if isinstance(item, Power) else set()
    return all(name.casefold() in learned for name in kinds.stunts_in([mechanic]))


def describe(  # noqa: C901 (one branch for each kind, which mypy checks is complete)
    mechanic: Mechanic,
    *,
    number: int | None = None,
    level: int = 1,
    specialty: str = "",
    edition: Edition = CORE,
    is_gear: bool = False,
) -> str:
    """One line. `number` is that of the power that carries the mechanic, where it is known.

    The line is blank for a tier that the number is not in.
    """
    chosen = f"with {specialty or 'the specialty'}"
    match mechanic:
        case kinds.Bonus():
            return _line(
                f"{signed(columns_at(mechanic, level))} CS",
                _stats(_helped_by(mechanic, edition), edition),
                mechanic.note or _occasion(mechanic.when),
                chosen if mechanic.specialty_only else "",
            )
        case kinds.Strike():
            text = _strike(mechanic, number, is_gear=is_gear)
            return titled(mechanic.name, text, stunt=mechanic.stunt)
        case kinds.Protection():
            return _protection(mechanic, _either(mechanic.amount, number))
        case kinds.InitiativeBonus():
            when = chosen if mechanic.specialty_only else _occasion(mechanic.when)
            return _line(f"{signed(mechanic.amount)} initiative", when)
        case kinds.Adjustment():
            return _adjustment(mechanic) if is_played(mechanic, edition) else ""
        case kinds.Movement():
            return _movement(mechanic, _either(mechanic.number, number))
        case kinds.StandIn():
            return _line(
                f"Rolls {_rank(_either(mechanic.number, number))} in place of",
                _stats(mechanic.on, edition) or "any ability",
                _occasion(mechanic.when),
                f"(at least {signed(mechanic.at_least)} CS)" if mechanic.at_least else "",
            )
        case kinds.TargetShift():
            checks = " and ".join(check.removesuffix("_check") for check in mechanic.checks)
            when = f"when hit {_occasion(mechanic.when)}" if mechanic.when else ""
            return _line(f"Targets take {signed(mechanic.columns)} CS on {checks} checks", when)
        case kinds.Affliction():
            return _affliction(mechanic, _either(mechanic.intensity, number), edition)
        case kinds.Healing():
            if mechanic.regenerates:
                period = "10 minutes" if mechanic.slowly else "10 turns"
                amount = _OWN_RANK if number is None else number
                return f"Regains {amount} in Health every {period}"
            return f"Heals as with Endurance {signed(mechanic.columns)} CS"
        case kinds.FirstAid():
            return _first_aid(mechanic)
        case kinds.FollowUp():
            when = chosen if mechanic.specialty_only else _occasion(mechanic.when)
            return _line("One more attack a turn", when)
        case kinds.Study():
            return _line(
                f"After {counted(mechanic.turns, 'turn')} watching a foe,",
                "slams and stuns through body armor",
                _occasion(mechanic.when),
            )
        case _:

            def inner(part: Mechanic, its_number: int | None) -> str:
                return describe(part, number=its_number, edition=edition)

            return Wording(number, 0, edition, inner).line(mechanic)


def _line(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _either(stated: int | None, number: int | None) -> int | None:
    return number if stated is None else stated


def _rank(number: int | None) -> str:
    return _OWN_RANK if number is None else rank_of(number).label


def _stats(stats: Iterable[Stat], edition: Edition) -> str:
    return listed([*dict.fromkeys(map(edition.full_name, stats))], "or")


def _helped_by(bonus: kinds.Bonus, edition: Edition) -> list[Stat]:
    """Less any that the edition never dodges with."""
    dodges = {stat.primary for stat in edition.dodged_with.values()}
    usable = [stat for stat in bonus.on if Tag.DODGE not in bonus.when or stat.primary in dodges]
    return usable or list(bonus.on)


def _occasion(tags: tuple[Tag, ...]) -> str:
    words = []
    for tag in tags:
        if tag in HAZARD_WORDS:
            words.append(HAZARD_WORDS[tag] if Tag.RESIST in tags else f"with {HAZARD_WORDS[tag]}")
        elif tag is not Tag.POWER or HAZARD_WORDS.keys().isdisjoint(tags):
            words.append(_OCCASIONS.get(tag) or f"with {tag.replace('_', ' ')}s")
    return _line(*words)


def _movement(movement: kinds.Movement, number: int | None) -> str:
    if number is None:
        return _line(_VERBS[movement.mode], f"by {_OWN_RANK}", _columns(movement.columns))
    speed = speed_of(movement.mode, shifted_score(number, movement.columns))
    return f"{_VERBS[movement.mode]} {speed.text}"


def _columns(columns: int) -> str:
    return f"{signed(columns)} CS" if columns else ""


def _strike(strike: kinds.Strike, number: int | None, *, is_gear: bool = False) -> str:
    amount = _either(strike.damage, number)
    amount = amount and shifted_score(amount, strike.columns)
    by_rank = _line("by rank", _columns(strike.columns))
    deals = strike.deals or strike.form.row.deals
    if strike.as_strength:
        # Gear has no rank, so a whip pulls with its wielder's own Strength.
        strength = "" if is_gear and amount is None else f"with {_rank(amount)} as Strength"
        parts = [*filter(None, ["at range" * (strike.range is None), strength])]
    elif deals is DamageClass.STUN:
        parts = [f"stuns, with {_rank(amount)} as its intensity"]
    elif strike.material is not None:
        least = f", at least {amount}" if amount and strike.form.row.lethal else ""
        parts = [f"{deals} damage by Strength{least}", f"{_rank(strike.material)} material"]
    else:
        parts = [f"{deals} damage {by_rank}" if amount is None else f"{amount} {deals} damage"]
    parts += (HAZARD_WORDS[tag] for tag in strike.tags if tag in HAZARD_WORDS)
    if strike.range is not None:
        parts.append(f"range {counted(strike.range, 'area')}")
    if strike.piercing:
        parts.append("armor piercing")
    parts += filter(None, [SPREADS[strike.spread]])
    return f"{strike.form.row.label} attack: {', '.join(parts)}"


def _protection(protection: kinds.Protection, amount: int | None) -> str:
    if amount is not None and protection.most is not None:
        amount = min(amount, protection.most)
    layer, size = _LAYERS[protection.layer], f"of {_OWN_RANK}" if amount is None else str(amount)
    against: list[str] = [*protection.against]
    if protection.element or against:
        element = (
            HAZARD_WORDS.get(protection.element, protection.element) if protection.element else ""
        )
        return _line(layer, size, "against", element, listed(against))
    if amount is None or protection.layer is Layer.RESISTANCE:
        return f"{layer} {size}"
    cover = Cover("", protection.layer, amount)
    physical, energy = (
        cover.stops(deals, frozenset()) for deals in (DamageClass.BLUNT, DamageClass.ENERGY)
    )
    return f"{layer} {physical} against physical attacks, {energy} against energy"


def _first_aid(aid: kinds.FirstAid) -> str:
    effects = (
        f"gives back {counted(aid.ranks, 'rank')} of Endurance" if aid.ranks else "",
        f"saves the dying up to {counted(aid.turns, 'turn')} past Shift 0" if aid.turns else "",
    )
    return f"Aid {' and '.join(filter(None, effects)) or 'stops the loss of Endurance'}"


def _adjustment(adjustment: kinds.Adjustment) -> str:
    changes = (
        f"{signed(adjustment.percent)}%" if adjustment.percent else "",
        signed(adjustment.amount) if adjustment.amount else "",
        f"as with its ability {signed(adjustment.columns)} CS" if adjustment.columns else "",
    )
    return _line(adjustment.total.replace("_", " ").capitalize(), *changes)


def _affliction(affliction: kinds.Affliction, number: int | None, edition: Edition) -> str:
    turns = affliction.turns
    lasts = "for 1d10 turns" if turns is None else f"for {counted(turns, 'turn')}" if turns else ""
    shift = f"({signed(affliction.columns)} CS)" if affliction.columns else ""
    results = {
        Outcome.STUN: _line("is stunned", lasts),
        Outcome.DAMAGE: _line("takes", str(number or ""), f"{affliction.deals} damage"),
        Outcome.CONDITION: _line("is", affliction.condition.lower() or "afflicted", shift, lasts),
    }
    return (
        f"{'On a hit, the' if affliction.form else 'The'} target rolls "
        f"{edition.full_name(affliction.resisted_by)} against {_rank(number)} "
        f"or {results[affliction.outcome]}"
    )
