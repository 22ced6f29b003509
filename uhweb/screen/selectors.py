"""Whom a seat may fill a calculator from, roll for, and apply one to."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.folding import NameOrder
from campaigns.seats import Seat
from characters.access import controls, may_read_sheet
from characters.bodies import body_of
from characters.models import Character, Kind
from characters.selectors import roster
from combat.access import visible_encounters
from combat.table import load_table
from rules.calculators.frame import Call
from rules.combat.state import Fighter, Phase
from rules.feats import MAX_SHIFT, Need
from rules.ranks import Rank


def readable_characters(seat: Seat) -> dict[str, Character]:
    return {str(c.pk): c for c in roster(seat) if may_read_sheet(seat, c)}


def playable_heroes(seat: Seat) -> list[Character]:
    return [c for c in roster(seat) if c.kind == Kind.HERO and controls(seat, c)]


@dataclass(frozen=True)
class Victim:
    fighter: Fighter
    character_id: str
    encounter: str


def victims(seat: Seat) -> dict[str, Victim]:
    """Everyone in a fight that is neither paused nor over. For the Judge only."""
    if not seat.is_judge:
        return {}
    open_fights = visible_encounters(seat).filter(paused=False).exclude(phase=Phase.OVER)
    tables = (
        load_table(fight, seat.campaign)
        for fight in open_fights.order_by("-turn", NameOrder("name"))
    )
    return {
        key: Victim(fighter, str(table.rows[key].character_id), table.encounter.name)
        for table in tables
        for key, fighter in table.fight.fighters.items()
    }


def roll_url(character: Character, call: Call) -> str | None:
    """The roll panel, set up for this roll. None where no die could matter."""
    feat = call.feat
    if feat.need is Need.AUTOMATIC or (feat.intensity is None and feat.need is Need.IMPOSSIBLE):
        return None
    if feat.intensity in (Rank.SHIFT_0, Rank.BEYOND):
        return None
    preset: dict[str, object] = {"purpose": call.purpose, "shift": max(call.shift, -MAX_SHIFT)}
    if feat.intensity is not None:
        preset["intensity"] = feat.intensity.value
    elif feat.need is not Need.GREEN:
        preset["need"] = feat.need.value
    return f"{reverse('roll', args=[character.pk, _trait(character, call)])}?{urlencode(preset)}"


def _trait(character: Character, call: Call) -> str:
    profile = body_of(character).profile
    # Only a power on the sheet can be rolled from it, which leaves out gear and states.
    powers = {power.id for power in profile.build.powers}
    for movement in profile.kit.movements:
        fits = movement.rule.mode is call.or_power and movement.item in powers
        if fits and movement.number > profile.build.score(call.stat):
            return movement.item
    return call.stat.value
