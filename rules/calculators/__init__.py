"""The rules for rolls and movement, each worked out from a few inputs."""

from rules.calculators import feats, perils, steering, travel
from rules.calculators.frame import Calculator
from rules.editions import Edition

GROUPS = {
    "Strength and reach": (feats.lift, feats.material, feats.power_range, feats.throw),
    "Perils": (perils.fall, perils.breath, perils.mishap),
    "Getting there": (travel.pace, travel.speed, travel.flight, travel.leap, perils.teleport),
    "Keeping control": (steering.landing, steering.glide, steering.turning, steering.clutter),
    "Stunts, favors and money": (feats.stunt, feats.favor, feats.purchase),
}
CALCULATORS = {calculator.key: calculator for group in GROUPS.values() for calculator in group}


def calculators_in(edition: Edition) -> dict[str, Calculator]:
    return {key: tool.in_edition(edition) for key, tool in CALCULATORS.items()}
