"""Making what a calculator worked out happen to a combatant."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.seats import Seat
from combat.play.services import Played, perform
from rules.calculators import CALCULATORS
from rules.combat.actions import Imperil, Peril
from rules.rank_tables import material_strength


def apply_peril(
    *,
    seat: Seat,
    encounter_id: UUID,
    combatant_id: str,
    peril: Peril,
    typed: Mapping[str, str],
    at_once: bool = False,
    check: int | None = None,
) -> Played:
    """`typed` is the input of the peril's calculator. The combatant's own ranks always count."""
    seat.require_judge()
    outcome = CALCULATORS[peril].work_out(typed, seat.campaign.edition)
    for name, text in outcome.errors.items():
        raise Refusal(text, field=name)
    values = outcome.values
    if peril is Peril.FALL:
        action = Imperil(combatant_id, peril, values["stories"], values["surface"], at_once)
    elif peril is Peril.BREATH:
        action = Imperil(combatant_id, peril, values["held"])
    else:
        solid = material_strength(values["material"], values["inches"])
        action = Imperil(combatant_id, peril, material=solid)
    # Once the die is on the table, it is too late to ask about Karma.
    thrown = check is not None
    return perform(
        seat=seat, encounter_id=encounter_id, action=action, dice={"check": check}, unasked=thrown
    )
