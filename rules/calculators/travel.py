"""Calculators for getting somewhere: speeds, and the time that a distance takes."""

from math import ceil

from rules.calculators.asks import Amount, Choice, ability, mover
from rules.calculators.frame import Answer, calculator
from rules.editions import Edition
from rules.errors import RuleError
from rules.harm.vitals import TURN
from rules.mechanics import Mode
from rules.movement import FEET_IN_A_MILE, FEET_IN_AN_AREA, safe_drop, speed_of
from rules.ranks import rank_of
from rules.stats import Stat
from rules.wording import counted

FEET_IN_A_STORY = 13
_FEET_IN = {
    "areas": FEET_IN_AN_AREA,
    "stories": FEET_IN_A_STORY,
    "feet": 1,
    "yards": 3,
    "miles": FEET_IN_A_MILE,
    "meters": 1 / 0.3048,
    "kilometers": 1000 / 0.3048,
}
_DISTANCE = Amount("distance", "Distance", "20")
_UNIT = Choice("unit", "In", "areas", {unit: unit for unit in _FEET_IN})
_TURNS_A_MINUTE = 60 // TURN
_PACES = {
    "walk": "Walking",
    "run": "Running",
    "tread": "Treading water",
    "swim": "Swimming hard",
    "climb": "Climbing",
}
_SPANS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def duration_text(turns: int) -> str:
    """`17 turns (1.7 minutes)`"""
    seconds = turns * TURN
    name, size = next((span for span in _SPANS if seconds >= span[1]), _SPANS[-1])
    return f"{counted(turns, 'turn')} ({counted(round(seconds / size, 1), name)})"


def _whole_turns(distance: float, speed: float) -> int:
    # Rounding first keeps a float's last digit from adding a turn.
    return ceil(round(distance / speed, 6))


@calculator(
    "pace",
    "Walking, running, swimming and climbing",
    "Speed without powers, and the time to cover a distance.",
    Choice("pace", "How", "run", _PACES),
    ability("strength", "Strength (lower) [if runs_with=lwr]", Stat.LOWER),
    ability("endurance", "Endurance [if runs_with=endurance]", Stat.ENDURANCE),
    _DISTANCE,
    _UNIT,
    states=("running",),
)
def pace(edition: Edition, pace: str, distance: float, unit: str, **legs: int) -> Answer:
    ((runs_with, score),) = legs.items()
    runner = f"{rank_of(score).label} {runs_with.capitalize()}"
    a_minute = edition.walking if pace in ("walk", "tread") else 0
    speed = edition.running_speed(rank_of(score)) if pace == "run" else 1
    if a_minute:
        speed = a_minute / _TURNS_A_MINUTE
    if not speed:
        raise RuleError(f"{runner} cannot run.", field=runs_with)
    one, many = ("story", "stories") if pace == "climb" else ("area", "areas")
    length = distance * _FEET_IN[unit] / _FEET_IN[many]
    turns = _whole_turns(length, speed)
    rate = f"{counted(a_minute or speed, one, many)} a {'minute' if a_minute else 'turn'}"
    who = f" at {runner}" if pace == "run" else ""
    working = [
        f"{_PACES[pace]}{who}: {rate}.",
        f"The distance is {counted(round(length, 2), one, many)}.",
    ]
    return Answer(duration_text(turns), working, {"speed": speed, "turns": turns})


def _top_speed(mode: Mode, power: int, table: str) -> tuple[int | None, str]:
    speed = speed_of(mode, power)
    if speed.areas == 0:
        raise RuleError("Shift 0 goes nowhere.", field="power")
    return speed.areas, f"{rank_of(power).label} {table}: {speed.text}."


def _too_fast_to_count(line: str) -> Answer:
    return Answer("Faster than any map", [line], {"speed": None, "turns": None})


@calculator(
    "speed",
    "Land and water speed",
    "A power's or a vehicle's speed, and the time to cover a distance.",
    mover("Speed rank", "Remarkable", Mode.RUN, Mode.SWIM, Mode.SWING),
    _DISTANCE,
    _UNIT,
)
def speed(edition: Edition, power: int, distance: float, unit: str) -> Answer:
    top, line = _top_speed(Mode.RUN, power, "on land or water")
    if top is None:
        return _too_fast_to_count(line)
    areas = distance * _FEET_IN[unit] / FEET_IN_AN_AREA
    turns = _whole_turns(areas, top)
    working = [line, f"The distance is {counted(round(areas, 2), 'area')}."]
    return Answer(duration_text(turns), working, {"speed": top, "turns": turns})


def braking(speed: int) -> list[int]:
    """The speed in each turn of slowing down. The last is 0."""
    return [speed >> turn for turn in range(1, speed.bit_length() + 1)]


def _turns_from_rest(areas: float, top: int, gain: float) -> int:
    covered, turns = 0.0, 0
    while covered < round(areas, 6) and turns * gain < top:
        turns += 1
        covered += min(turns * gain, top)
    return turns + max(_whole_turns(areas - covered, top), 0)


@calculator(
    "flight",
    "Flight",
    "Top speed, turns to accelerate and to stop, and the time to cover a distance.",
    mover("Flight rank", "Remarkable", Mode.FLY, Mode.GLIDE),
    ability("stamina", "Endurance (stamina)", Stat.STAMINA),
    _DISTANCE,
    _UNIT,
)
def flight(edition: Edition, power: int, stamina: int, distance: float, unit: str) -> Answer:
    top, line = _top_speed(Mode.FLY, power, "flight")
    if top is None:
        return _too_fast_to_count(line)
    gain = edition.running_speed(rank_of(stamina))
    if not gain:
        raise RuleError("Shift 0 Endurance cannot gain speed.", field="stamina")
    areas = distance * _FEET_IN[unit] / FEET_IN_AN_AREA
    rising, slowing = ceil(top / gain), braking(top)
    turns, cruising = _turns_from_rest(areas, top, gain), _whole_turns(areas, top)
    working = [
        line,
        f"{rank_of(stamina).label} {edition.word(Stat.STAMINA)} gains "
        f"{counted(gain, 'area')} a turn, so top speed takes {counted(rising, 'turn')}.",
        f"Stopping takes {counted(len(slowing), 'turn')}: {' → '.join(map(str, [top, *slowing]))}.",
        f"Already at top speed, {counted(round(areas, 2), 'area')} would take "
        f"{duration_text(cruising)}.",
    ]
    figures: dict[str, object] = {
        "speed": top,
        "turns_to_accelerate": rising,
        "turns_to_stop": len(slowing),
        "turns": turns,
        "turns_at_top_speed": cruising,
    }
    return Answer(f"{duration_text(turns)} from a standstill", working, figures)


@calculator(
    "leap",
    "Leaping",
    "How high, how far and how far down.",
    ability("strength", "Strength [if leaps_unaided]", Stat.STRENGTH),
    mover("Leaping [unless leaps_unaided]", "Unearthly", Mode.LEAP),
    mover("Leaping power, if any [if leaps_unaided]", "0", Mode.LEAP),
    states=("leaps_unaided",),
)
def leap(edition: Edition, power: int, strength: int = 0) -> Answer:
    down = safe_drop(power)
    if strength > power:
        unaided = [f"Without a power, a leap is the Strength number in feet: {strength:,}."]
        if power:
            unaided.append(f"The power goes less far, but lands safely from {down:,} feet.")
        figures: dict[str, object] = {"feet": strength, "feet_down": down or None}
        return Answer(counted(strength, "foot", "feet"), unaided, figures)
    stories = counted(down // FEET_IN_A_STORY, "story", "stories")
    working = [
        f"Up or across, it is the power's number in feet: {power:,}.",
        f"Down, it is half as much again: {down:,} feet, which clears {stories}.",
        "Any farther, or not feet first, is a fall.",
    ]
    return Answer(speed_of(Mode.LEAP, power).text, working, {"feet": power, "feet_down": down})
