"""In a fight, the switches on a sheet keep the fight's rules."""

from collections.abc import Mapping

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.bodies import build_of
from characters.models import Character
from combat.changes import in_running_fights
from combat.models import Combatant
from combat.play.services import perform
from combat.table import load_table, store_table
from rules.combat.actions import Treat
from rules.combat.tending import use_up_switch
from rules.harm.toggles import Flip
from rules.mechanics import Flag, Has


def _fighting(character: Character) -> Combatant | None:
    return (
        in_running_fights().filter(vitals=character.vitals_id).select_related("encounter").first()
    )


def switch_in_the_fight(
    seat: Seat, character: Character, wish: Flip, dice: Mapping[str, int | None] | None
) -> bool:
    if row := _fighting(character):
        action = Treat((str(row.pk),), wish)
        perform(seat=seat, encounter_id=row.encounter_id, action=action, dice=dice, unasked=True)
    return row is not None


def check_change_of_form(draft: Draft, character: Character) -> None:
    """Only a change that a power makes. A suit that is simply put on is the Judge's to watch."""
    powers = (p for p in build_of(character).powers if Has(Flag.CHANGES_FORM) in p.mechanics)
    power = next(powers, None)
    if draft.seat.is_judge or power is None or (row := _fighting(character)) is None:
        return
    table = load_table(draft.track(row.encounter), draft.campaign, draft)
    fighter = table.fight.fighters[str(row.pk)]
    if power.id in fighter.profile.kit.dormant:
        raise Refusal(f"{character} is without {power.name} just now.")
    use_up_switch(fighter, power.id, power.name)
    store_table(table, draft)
