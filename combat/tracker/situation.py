"""The talents and tactics that could shift the chosen move."""

from functools import cache

from combat.tracker.controls import Option
from rules.catalogs import QUIRKS, TALENTS
from rules.combat.actions import Act
from rules.combat.blow import optional_edges
from rules.combat.moves import Move
from rules.combat.state import Fighter
from rules.combat.tactics import TACTICS
from rules.mechanics import Bonus
from rules.phrasing import phrased
from rules.wording import shift_text, signed

_OF_A_TASK = ("to ", "on ", "with ", "at ")


@cache
def _other_tasks() -> frozenset[str]:
    """The catalogs' notes that name a task, such as `to climb`, and not a circumstance.

    A note that a player wrote may mean anything, so it is always offered.
    """
    rules = (rule for entry in (*TALENTS, *QUIRKS) for rule in entry.mechanics)
    notes = (rule.note for rule in rules if isinstance(rule, Bonus))
    return frozenset(note for note in notes if note.startswith(_OF_A_TASK))


def edges_for(actor: Fighter, move: Move, act: Act) -> list[Option]:
    return [
        Option(edge.id, f"{shift_text(edge.shift)} {edge.bonus.note}", edge.id in act.edges)
        for edge in optional_edges(actor, move)
        if edge.bonus.note not in _other_tasks()
    ]


def tactics_for(actor: Fighter, move: Move, act: Act) -> list[Option]:
    if move.weapon is None:
        return []
    return [
        Option(
            key,
            f"{tactic.label} {signed(tactic.columns)}",
            key in act.tactics,
            phrased(tactic.note, actor.edition),
        )
        for key, tactic in TACTICS.items()
        if move.weapon.form.row.ranged or not tactic.ranged_only
        if actor.profile.kit.flags.isdisjoint(tactic.unless)
    ]
