"""Calculators for keeping control: landing, gliding, sharp turns and clutter."""

from rules.calculators.asks import Amount, Choice, ability, mover
from rules.calculators.frame import Answer, calculator, call
from rules.editions import Edition
from rules.feats import Need
from rules.mechanics import Mode
from rules.movement import speed_of
from rules.ranks import rank_of, shifted_score
from rules.stats import Stat
from rules.wording import counted

_SAFE_LANDING = 3
_SHARP = 90
_AGILITY = ability("agility", "Agility", Stat.AGILITY)
_SPEED = Amount("speed", "Areas a turn", "6", whole=True, most=10**6)
_WHERE = Choice("where", "Moving", "air", {"air": "In the air", "ground": "On the ground"})


@calculator("landing", "Landing", "Whether touching down takes a roll.", _SPEED, _AGILITY)
def landing(edition: Edition, speed: int, agility: int) -> Answer:
    working = [f"Up to {_SAFE_LANDING} areas a turn is safe, and this is {speed:,}."]
    if speed <= _SAFE_LANDING:
        return Answer("No roll", working)
    roll = call("Landing", Stat.AGILITY, agility, Need.YELLOW, edition=edition)
    return Answer("Needs yellow", working, calls=(roll,))


@calculator(
    "glide",
    "Gliding",
    "How far a glide goes, and the rolls to stay up or climb.",
    mover("Gliding rank", "Good", Mode.GLIDE),
    Amount("stories", "Stories up", "10", whole=True, most=10**6),
    _AGILITY,
)
def glide(edition: Edition, power: int, stories: int, agility: int) -> Answer:
    speed = speed_of(Mode.GLIDE, power)
    areas = None if speed.areas is None else speed.areas * stories
    working = [
        f"{rank_of(power).label} gliding: {speed.text}.",
        f"Sinking a story a turn, it lasts {counted(stories, 'turn')}.",
    ]
    if power > agility:
        working.append("The power may be rolled in place of Agility, and here it is the better.")
    best = max(power, agility)
    rolls = (
        call(
            "Keeping height", Stat.AGILITY, best, Need.YELLOW, or_power=Mode.GLIDE, edition=edition
        ),
        call("Gaining height", Stat.AGILITY, best, Need.RED, or_power=Mode.GLIDE, edition=edition),
    )
    headline = "Any distance" if areas is None else f"{counted(areas, 'area')} with no roll"
    return Answer(headline, working, {"turns": stories, "areas": areas}, rolls)


@calculator(
    "turning",
    "Sharp turns",
    "The speed that a turn costs, or the roll to keep it.",
    _WHERE,
    _SPEED,
    Amount("degrees", "Degrees", "120", positive=True, most=360),
    _AGILITY,
    ability("balance", "Agility (balance) [if halves]", Stat.BALANCE),
)
def turning(
    edition: Edition,
    where: str,
    speed: int,
    degrees: float,
    agility: int,
    balance: int | None = None,
) -> Answer:
    balance = agility if balance is None else balance
    sharp = degrees > _SHARP
    if where == "ground" and not sharp:
        working = [f"On the ground, a turn of up to {_SHARP} degrees is free."]
        return Answer("No roll, and no slowing", working, {"safe_speed": speed})
    rolls = [call("Turning without slowing", Stat.BALANCE, balance, Need.RED, edition=edition)]
    if where == "ground":
        safe = speed // 2
        working = [f"Over {_SHARP} degrees at top speed, halve it: {speed:,} becomes {safe:,}."]
    else:
        safe = max(speed - 1, 0)
        working = [f"Any turn in the air costs an area: {speed:,} becomes {safe:,}."]
        if sharp:
            working.append(
                f"Over {_SHARP} degrees also takes a roll, or the flier goes straight on."
            )
            rolls.insert(
                0, call("Making the turn", Stat.AGILITY, agility, Need.GREEN, edition=edition)
            )
    working.append("Keeping the speed takes a red roll, or control is lost.")
    headline = f"Slow to {counted(safe, 'area')} a turn"
    return Answer(headline, working, {"safe_speed": safe}, tuple(rolls))


@calculator(
    "clutter",
    "Clutter",
    "The safe speed through crowds, trees and streets.",
    _WHERE,
    mover("Speed rank", "Remarkable", Mode.FLY, Mode.GLIDE, Mode.RUN, Mode.SWIM, Mode.SWING),
    Amount("speed", "Areas a turn", "10", whole=True, most=10**6),
    _AGILITY,
    source="book and ruling",
)
def clutter(edition: Edition, where: str, power: int, speed: int, agility: int) -> Answer:
    held_to = power if where == "air" else shifted_score(power, -1)
    safe = speed_of(Mode.RUN, held_to)
    rule = "A flier is held to the land speed" if where == "air" else "Ground speed drops a rank"
    working = [f"{rule}: {rank_of(held_to).label}, {safe.text}."]
    if safe.areas is None or speed <= safe.areas:
        return Answer("Safe", working, {"safe_speed": safe.areas})
    working.append(f"At {speed:,}, every action takes a yellow roll to avoid a crash.")
    roll = call("Avoiding a crash", Stat.AGILITY, agility, Need.YELLOW, edition=edition)
    headline = f"Too fast: {counted(safe.areas, 'area')} a turn is safe"
    return Answer(headline, working, {"safe_speed": safe.areas}, (roll,))
