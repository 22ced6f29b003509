"""Dice that people may throw themselves. Pages and the API make their fields from such rows."""

import msgspec


class RealDie(msgspec.Struct, frozen=True):
    name: str
    """As the rules ask `Dice` for it."""
    sides: int
    label: str


ZERO_HEALTH = RealDie("zero_health", 100, "Endurance die at 0 Health")
OUT_FOR = RealDie("out_for", 10, "Turns out")
HOURS = RealDie("hours", 10, "Hours out, after aid")
LINGERS = RealDie("lingers", 10, "Turns that a surge lingers")

HARM_DICE = (ZERO_HEALTH, OUT_FOR, HOURS, LINGERS)
"""Those that damage, healing or a condition can call for."""
