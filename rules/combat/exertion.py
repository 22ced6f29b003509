"""Rank conditionals in a fight: which power a move uses, and what that does to its roll."""

from rules.build import Power
from rules.combat.actions import Act
from rules.combat.moves import Move, Special
from rules.combat.state import Fighter
from rules.editions import Edition
from rules.feats import Feat, Shift, prepare
from rules.hyper.exhaustive import is_exhausting, strained
from rules.hyper.kinetic import control_in_attack
from rules.hyper.state import power_in
from rules.tries import trait_of


def power_behind(actor: Fighter, act: Act, move: Move) -> Power | None:
    if move.id in (Special.FEAT, Special.RESISTED):
        return trait_of(actor, act.trait).power
    return power_in(actor.profile.build, move.id.partition(".")[0])


def exhausted_by(actor: Fighter, act: Act, move: Move) -> Power | None:
    """The hyperexhaustive power that this move uses, if any."""
    if not actor.profile.exhausting:
        return None
    power = power_behind(actor, act, move)
    return power if is_exhausting(power) else None


def summoning_feat(actor: Fighter, power: Power, edition: Edition) -> Feat:
    """The roll that a hyperexhaustive power takes where it has no attack roll."""
    return strained(prepare(power.rank, edition=edition), actor, power, edition)


def control_of(actor: Fighter, act: Act, move: Move) -> Shift:
    return control_in_attack(actor, power_behind(actor, act, move), move.weapon)
