"""The sample campaign, turned classic with a house rule, and left in the middle of a fight."""

from campaigns.seats import seat_of
from campaigns.services import change_settings
from combat.access import table_for
from combat.encounters.combatants import Entrant, set_habits
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat.actions import Act, NewTurn
from tests.factories import UserFactory, make_character
from uhweb.sample import create_sample_campaign


def play_a_classic_evening():
    judge = create_sample_campaign(user=UserFactory())
    sheets = (
        make_character(judge, "Vesper", karma=100, fighting=30, off=40, def_=20, strength=4),
        make_character(judge, "Gunhand", kind="npc", unique=True, gear=["Handgun"]),
    )
    change_settings(seat=judge, edition="classic", options={"initiative_from": "core"})
    judge = seat_of(judge.user, judge.campaign.pk)
    entrants = [Entrant(character=sheet.pk) for sheet in sheets]
    fight = create_encounter(seat=judge, name="The alley", entrants=entrants).pk
    here = {"seat": judge, "encounter_id": fight}
    vesper, gunhand = table_for(judge, fight).fight.fighters

    set_habits(combatant_id=vesper, habits={"defense": "dodge", "attacks": 2}, **here)
    perform(action=NewTurn(), dice={f"extra.{vesper}": 1}, **here)
    shot = Act(actors=(gunhand,), targets=(vesper,), move="Handgun")
    perform(action=shot, dice={"defense": 50, "attack": 60}, unasked=True, **here)
    punch = Act(actors=(vesper,), targets=(gunhand,), karma=True)
    perform(action=punch, dice={"attack": 5}, **here)
    return seat_of(judge.user, judge.campaign.pk)
