"""Calculators for falling, running out of air and teleporting."""

from rules.calculators.asks import Amount, Material, Score, ability, mover
from rules.calculators.frame import Answer, calculator, call
from rules.calculators.travel import FEET_IN_A_STORY, duration_text
from rules.combat.moves import armor_of
from rules.editions import Edition
from rules.hazards import (
    BREATH_ROLLS,
    MOST_STORIES,
    breath_need,
    falling_speed,
    impact_of,
    turns_to_fall,
)
from rules.mechanics import Mode
from rules.movement import speed_of
from rules.rank_tables import material_strength
from rules.ranks import MAX_SCORE, Rank, rank_of
from rules.stats import Stat
from rules.wording import counted


@calculator(
    "fall",
    "Falling",
    "Turns in the air, speed, and damage on a given surface.",
    Amount("stories", "Stories", "10", positive=True, whole=True, most=MOST_STORIES),
    Material("surface", "Onto", "asphalt"),
    ability("endurance", "Endurance", Stat.ENDURANCE, "Typical"),
    Score("armor", "Body armor", "0", lambda body, _: armor_of(body.profile)),
    source="book and ruling",
)
def fall(edition: Edition, stories: int, surface: Rank, endurance: int, armor: int) -> Answer:
    turns = turns_to_fall(stories)
    speed = falling_speed(turns)
    hit = impact_of(speed=speed, endurance=endurance, armor=armor, surface=surface, edition=edition)
    working = [
        f"Falling about {stories * FEET_IN_A_STORY:,} feet takes {duration_text(turns)}, "
        f"and ends at {speed} stories a turn.",
        f"As a charge: {hit.mass} {'armor' if armor > endurance else 'Endurance'} "
        f"+ {hit.bonus} for speed = {hit.force}.",
        f"The ground is thick, so {surface.label} material counts as {hit.ground.label} "
        f"({hit.ground.standard}). It sends back {hit.rebound}.",
    ]
    if armor:
        working.append(f"Body armor stops {hit.rebound - hit.damage} of that.")
    if hit.force > hit.rebound:
        working.append(f"The other {hit.force - hit.rebound} goes into the ground.")
    figures: dict[str, object] = {"turns": turns, "speed": speed, "damage": hit.damage}
    return Answer(f"{hit.damage:,} damage, after {counted(turns, 'turn')}", working, figures)


@calculator(
    "breath",
    "Holding one's breath",
    "How long air lasts, and the rolls against drowning.",
    ability("stamina", "Endurance (stamina)", Stat.STAMINA),
    Amount("held", "Turns held so far", "0", whole=True, most=MAX_SCORE),
)
def breath(edition: Edition, stamina: int, held: int) -> Answer:
    need = breath_need(held + 1, stamina)
    rolls = ", ".join(f"turn {stamina + n} {color}" for n, color in enumerate(BREATH_ROLLS, 1))
    drowns = stamina + len(BREATH_ROLLS) + 1
    working = [
        f"Air lasts for the {edition.word(Stat.STAMINA)} number: {duration_text(stamina)}.",
        f"Then come the rolls: {rolls}.",
        f"Drowning starts on a failure, or else on turn {drowns}, and counts as dying.",
    ]
    figures: dict[str, object] = {"turns": stamina, "needed": need.value, "drowns_on": drowns}
    if held < stamina:
        return Answer(f"{counted(stamina - held, 'turn')} of air", working, figures)
    if need.color is None:
        return Answer("Drowning", working, figures)
    roll = call("Holding breath", Stat.STAMINA, stamina, need, edition=edition)
    return Answer(f"Turn {held + 1} needs {need}", working, figures, (roll,))


@calculator(
    "teleport",
    "Teleport range",
    "How far one jump goes.",
    mover("Teleportation", "Typical", Mode.TELEPORT),
)
def teleport(edition: Edition, power: int) -> Answer:
    reach = speed_of(Mode.TELEPORT, power).text
    working = [
        f"Table 10 gives {reach} for {rank_of(power).label}.",
        "Jumping to a place that is not well known risks arriving inside a solid.",
    ]
    return Answer(reach.capitalize(), working, {"range": reach})


@calculator(
    "mishap",
    "Teleporting into a solid",
    "The damage of a bad arrival, and the roll to get out.",
    Material("material", "Inside", "concrete"),
    Amount("inches", "Inches thick", "12", positive=True),
    ability("resistance", "Endurance (resistance)", Stat.RESISTANCE, "Excellent"),
)
def mishap(edition: Edition, material: Rank, inches: float, resistance: int) -> Answer:
    solid = material_strength(material, inches)
    roll = call("Teleporting clear", Stat.RESISTANCE, resistance, solid, edition=edition)
    working = [
        f"At {counted(inches, 'inch', 'inches')}, {material.label} material is {solid.label}, "
        f"and deals {solid.standard:,}.",
        f"Passing {edition.short_name(Stat.RESISTANCE)} against {solid.label} gets the teleporter "
        "clear. Failing leaves them unconscious and dying.",
    ]
    figures: dict[str, object] = {"damage": solid.standard, "intensity": solid.label}
    return Answer(f"{solid.standard:,} damage", working, figures, (roll,))
