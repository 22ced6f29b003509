"""The dodge that is chosen beforehand and lasts the turn, in the editions that have one."""

from rules.combat.state import Fighter


def cannot_start_dodging(fighter: Fighter) -> str:
    """Why this one cannot dodge in any turn just now, or ""."""
    if not fighter.edition.dodge_lasts_a_turn:
        return "In these rules a dodge meets each attack, and is not chosen beforehand."
    if not fighter.standing or fighter.fully_held:
        return f"{fighter.who.name} is in no state to dodge."
    return ""


def too_late_to_dodge(fighter: Fighter) -> str:
    """Its price falls on the dodger's own rolls, so it has to come before them."""
    turn = fighter.turn
    if turn.acted and not turn.dodging:
        return f"{fighter.who.name} has acted this turn, and a dodge is chosen beforehand."
    return ""
