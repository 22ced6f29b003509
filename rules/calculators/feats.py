"""Calculators for the chapter on rolls: lifting, breaking, reach, stunts, favors and prices."""

from rules import favors
from rules.calculators.asks import Amount, Choice, Material, Score, ability
from rules.calculators.frame import Answer, calculator, call, verdict
from rules.descriptions import range_text
from rules.editions import Edition
from rules.feats import Need, Shift, buddy_shift
from rules.harm.vitals import Body
from rules.loans import loan_for
from rules.movement import FEET_IN_A_MILE, FEET_IN_AN_AREA
from rules.rank_tables import (
    POUNDS_IN_A_TON,
    POWER_RANGE,
    THROWING_RANGE,
    material_strength,
    weight_intensity,
    weight_text,
)
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.stunts import ATTEMPT_KARMA, stunt_need
from rules.wording import counted, feat_text, signed

_POUNDS_IN = {"pounds": 1, "tons": POUNDS_IN_A_TON, "kilograms": 1 / 0.45359237}
_HELP = Choice("buddy", "Help", "no", {"no": "Alone", "yes": "A buddy within one rank"})


def _help(buddy: str, score: int) -> list[Shift]:
    return [buddy_shift(rank_of(score), rank_of(score))] if buddy == "yes" else []


def _compared(what: str, text: str, intensity: Rank) -> str:
    return f"{what} {text}, against {intensity.label}."


@calculator(
    "lift",
    "Lifting a weight",
    "The intensity of a weight in pounds, tons or kilograms.",
    Amount("weight", "Weight", "800"),
    Choice("unit", "In", "pounds", {unit: unit for unit in _POUNDS_IN}),
    Score("strength", "Strength", "Good", lambda body, edition: body.number(edition.lifts_with)),
    _HELP,
    states=("tons_lifted",),
)
def lift(edition: Edition, weight: float, unit: str, strength: int, buddy: str) -> Answer:
    pounds = round(weight * _POUNDS_IN[unit], 2)
    intensity = weight_intensity(pounds, edition)
    roll = call(
        "Lifting", edition.lifts_with, strength, intensity, *_help(buddy, strength), edition=edition
    )
    working = [
        f"{counted(pounds, 'pound')} is {intensity.label}, "
        f"a rank that lifts {weight_text(intensity, edition)}.",
        _compared(edition.short_name(roll.stat), feat_text(roll.feat), intensity),
    ]
    figures: dict[str, object] = {"pounds": pounds, "intensity": intensity.label}
    return Answer(f"{intensity.label} weight", working, figures, (roll,))


@calculator(
    "material",
    "Breaking something",
    "Material strength by thickness, and the roll to break through.",
    Material("material", "Material", "granite"),
    Amount("inches", "Inches thick", "24", positive=True),
    ability("strength", "Strength or power", Stat.UPPER, "Monstrous"),
    _HELP,
    source="book and ruling",
)
def material(edition: Edition, material: Rank, inches: float, strength: int, buddy: str) -> Answer:
    rank = material_strength(material, inches)
    roll = call(
        "Breaking through", Stat.UPPER, strength, rank, *_help(buddy, strength), edition=edition
    )
    thick = counted(inches, "inch", "inches")
    working = [
        f"{material.label} material, {signed(rank - material)} CS at {thick}, is {rank.label}.",
        _compared(edition.short_name(Stat.UPPER), feat_text(roll.feat), rank),
    ]
    return Answer(f"{rank.label} strength", working, {"rank": rank.label}, (roll,))


def _longest_reach(body: Body, edition: Edition) -> int | None:
    powers = body.profile.build.powers
    return max((power.number for power in powers if power.ranged), default=None)


def _distance(areas: int) -> str:
    feet = areas * FEET_IN_AN_AREA
    return (
        counted(feet / FEET_IN_A_MILE, "mile")
        if feet >= FEET_IN_A_MILE
        else counted(feet / 3, "yard")
    )


@calculator(
    "range",
    "Power range",
    "How far a power reaches, and the penalty past that.",
    Score("power", "Power", "Remarkable", _longest_reach),
    Amount("areas", "Areas to the target", "10", whole=True),
    ability("agility", "Agility (dexterity)", Stat.DEXTERITY),
    source="book and classic",
)
def power_range(edition: Edition, power: int, areas: int, agility: int) -> Answer:
    reach = POWER_RANGE.get(rank_of(power))
    shift = 0 if reach is None else min(reach - areas, 0)
    far = f" ({_distance(reach)})" if reach else ""
    working = [
        f"Range at {rank_of(power).label}: {range_text(power)}{far}.",
        f"The target is {counted(-shift, 'area')} past that: {signed(shift)} CS."
        if shift
        else "The target is within it, so there is no penalty.",
    ]
    roll = call(
        "Aiming a power",
        Stat.DEXTERITY,
        agility,
        Need.GREEN,
        Shift(shift, "range"),
        edition=edition,
    )
    figures: dict[str, object] = {"areas": reach, "shift": shift}
    return Answer(f"Range: {range_text(power)}", working, figures, (roll,))


@calculator(
    "throw",
    "Throwing range",
    "How far a Strength throws, and the penalty on the way.",
    ability("strength", "Strength", Stat.UPPER, "Remarkable"),
    Amount("areas", "Areas to the target", "3", whole=True),
    ability("agility", "Agility (dexterity)", Stat.DEXTERITY),
    source="classic",
)
def throw(edition: Edition, strength: int, areas: int, agility: int) -> Answer:
    reach = THROWING_RANGE[rank_of(strength)]
    working = [
        f"{rank_of(strength).label} Strength throws {counted(reach, 'area')} ({_distance(reach)})."
    ]
    if areas > reach:
        working.append(f"The target is {counted(areas - reach, 'area')} too far.")
        return Answer("Out of reach", working, {"areas": reach, "shift": None})
    shift = min(1 - areas, 0)
    working.append(f"Each area after the first costs a column: {signed(shift)} CS.")
    roll = call(
        "Throwing", Stat.DEXTERITY, agility, Need.GREEN, Shift(shift, "range"), edition=edition
    )
    figures: dict[str, object] = {"areas": reach, "shift": shift}
    return Answer(f"Throws {counted(reach, 'area')}", working, figures, (roll,))


@calculator(
    "stunt",
    "Power stunts",
    "The color and the Karma for an attempt.",
    Amount("attempt", "Which attempt", "1", positive=True, whole=True, most=1000),
    states=("stunt_attempts",),
)
def stunt(edition: Edition, attempt: int) -> Answer:
    need = stunt_need(attempt, edition)
    steps = ", then ".join(f"{count} {color}" for color, count in edition.stunt_attempts.items())
    karma = ATTEMPT_KARMA if need.color else 0
    cost = f"Attempt {attempt} costs {karma} Karma, and is rolled on the power's rank."
    working = [f"The attempts go {steps}.", cost if karma else "By now the stunt is mastered."]
    return Answer(verdict(need), working, {"needed": need.value, "karma": karma})


def _shifts(name: str, label: str, *, good: bool) -> Choice:
    among = {key: s.reason for key, s in favors.SHIFTS.items() if (s.columns > 0) is good}
    return Choice(name, label, "none", {"none": "Nothing much"} | among)


@calculator(
    "favor",
    "Asking a favor",
    "The Popularity roll to get something from someone.",
    ability("popularity", "Popularity", Stat.POPULARITY),
    Choice("attitude", "They are", "neutral", {key: key.capitalize() for key in favors.NEEDS}),
    _shifts("gain", "What is in it for them", good=True),
    _shifts("risk", "What it costs them", good=False),
)
def favor(edition: Edition, popularity: int, attitude: str, gain: str, risk: str) -> Answer:
    need = favors.NEEDS[attitude]
    shifts = [Shift(favors.SHIFTS[key].columns) for key in (gain, risk) if key != "none"]
    roll = call("Asking a favor", Stat.POPULARITY, popularity, need, *shifts, edition=edition)
    working = [f"Asking someone {attitude}: {need}.", f"Popularity {feat_text(roll.feat)}."]
    if need is Need.IMPOSSIBLE and edition.may_ask_hostiles:
        working.append("For very good role-play, the Judge may allow a red roll.")
    return Answer(verdict(need), working, {"needed": need.value}, (roll,))


@calculator(
    "purchase",
    "Buying and borrowing",
    "The Resources roll for a price, and the terms of a loan.",
    ability("resources", "Resources (cash)", Stat.CASH, "Typical"),
    Score("price", "Price", "Good"),
    _HELP,
    states=("loan_months",),
)
def purchase(edition: Edition, resources: int, price: int, buddy: str) -> Answer:
    cost = rank_of(price)
    roll = call("Buying", Stat.CASH, resources, cost, *_help(buddy, resources), edition=edition)
    need, months = roll.feat.need, None
    working = [_compared("Resources", feat_text(roll.feat), cost)]
    if need is Need.RED and cost < Rank.BEYOND:
        loan = loan_for(cost, edition)
        months = loan.months
        terms = f"{counted(months, 'monthly roll')} against {loan.intensity.label}"
        working.append(f"That is above Resources, so it takes a loan: {terms}.")
    if need.color:
        working.append("Pass or fail, it uses the week's one try.")
    headline = "A loan, and a red roll" if months else verdict(need)
    return Answer(headline, working, {"needed": need.value, "months": months}, (roll,))
