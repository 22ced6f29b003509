"""The dodge that is chosen beforehand and lasts the turn, in the editions that have one."""

from rules.combat.state import Fighter


def can_dodge_all_turn(fighter: Fighter) -> bool:
    return fighter.edition.dodge_lasts_a_turn and fighter.standing and not fighter.fully_held


def too_late_to_dodge(fighter: Fighter) -> str:
    """Its price falls on the dodger's own rolls, so it has to come before them."""
    turn = fighter.turn
    if turn.acted and not turn.dodging:
        return f"{fighter.who.name} has acted this turn, and a dodge is chosen beforehand."
    return ""
