import combat.attack_sentences
import combat.awards.services
import combat.peril_sentences
import combat.sentences  # noqa: F401 - importing these registers their sentences
from campaigns.errors import Refusal
from campaigns.journal.registry import register_kind
from characters.access import PLAYER_VIEWS
from characters.models import Character
from characters.services import LEAVING_CHECKS
from combat.changes import check_nobody_fights_twice
from combat.maps.models import AreaMap, Token
from combat.maps.services import DRAWN
from combat.models import RUNNING_PHASES, Combatant, Encounter
from combat.order_view import seen_by_players
from combat.table import load_table


def _check_combatant(combatant: Combatant) -> None:
    check_nobody_fights_twice(combatant.encounter)


def _in_plain_sight(character: Character) -> object:
    rows = Combatant.objects.filter(character=character, present=True, hidden=False)
    encounters = Encounter.objects.filter(pk__in=rows.values("encounter"), finished_at=None)
    return [
        seen_by_players(load_table(encounter, encounter.campaign))
        for encounter in encounters.select_related("campaign").order_by("pk")
    ]


def _check_not_fighting(character: Character) -> None:
    fighting = Combatant.objects.filter(
        character=character,
        present=True,
        encounter__present=True,
        encounter__phase__in=RUNNING_PHASES,
    )
    if fighting.exists():
        raise Refusal(f"{character} is in a fight that has not ended.")


register_kind(
    "encounter",
    Encounter,
    "present",
    "name",
    "draft",
    "paused",
    "phase",
    "turn",
    "turn_began",
    "mode",
    "procedure",
    "pending",
    "started_at",
    "finished_at",
    "awarded",
    check=check_nobody_fights_twice,
)
register_kind(
    "combatant",
    Combatant,
    "present",
    "side",
    "group",
    "hidden",
    "alias",
    "number",
    "letter",
    "withdrawn",
    "turn",
    "hold",
    "habits",
    "last",
    check=_check_combatant,
    check_after=("present",),
)
register_kind("map", AreaMap, "present", *DRAWN)
register_kind("token", Token, "present", "spot", "set_out", "slam")
PLAYER_VIEWS.append(_in_plain_sight)
LEAVING_CHECKS.append(_check_not_fighting)
