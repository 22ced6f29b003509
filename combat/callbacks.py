"""What the apps below ask of combat. `uhweb.wiring` hands these to them."""

from campaigns.errors import Refusal
from characters.models import Character
from combat.changes import check_nobody_fights_twice
from combat.models import RUNNING_PHASES, Combatant, Encounter
from combat.order_view import seen_by_players
from combat.table import load_table


def check_combatant(combatant: Combatant) -> None:
    check_nobody_fights_twice(combatant.encounter)


def fights_in_plain_sight(*characters: Character) -> object:
    rows = Combatant.objects.filter(character__in=characters, present=True, hidden=False)
    encounters = Encounter.objects.filter(pk__in=rows.values("encounter"), finished_at=None)
    return [
        seen_by_players(load_table(encounter, encounter.campaign))
        for encounter in encounters.select_related("campaign").order_by("pk")
    ]


def check_not_fighting(character: Character) -> None:
    fighting = Combatant.objects.filter(
        character=character,
        present=True,
        encounter__present=True,
        encounter__phase__in=RUNNING_PHASES,
    )
    if fighting.exists():
        raise Refusal(f"{character} is in a fight that has not ended.")
