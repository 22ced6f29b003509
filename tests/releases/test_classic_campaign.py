"""The campaign of classic_evening.py, as 0.2.0 stored it, means what it meant."""

from pathlib import Path

from campaigns.services import change_settings
from characters.bodies import body_of
from characters.models import Character
from combat.access import running_encounters, table_for
from combat.play.pending import pending_of
from combat.play.services import answer, perform
from rules.combat.actions import Finish
from rules.stats import Stat
from stories.adventures.selectors import scenes_of, visible_adventures
from tests.releases.opening import open_campaign_file
from tests.stories.adventure_files import bring_in

RELEASE = Path(__file__).parent / "0.2.0-classic"


def test_the_fight_goes_on_and_the_halves_come_back_with_another_edition(seat):
    assert seat.campaign.edition.borrowed == (("initiative", "core"),)
    fight = running_encounters(seat).get()
    here = {"seat": seat, "encounter_id": fight.pk}
    vesper, _ = table_for(seat, fight.pk).fight.fighters.values()
    # A green dodge left the shot on Poor, where 60 hits for the gun's 6.
    assert (vesper.turn.dodge.color, vesper.health) == ("green", 54 - 6)

    (punch,) = answer(question_id=pending_of(fight).question_id, **here).entry.events
    shifts = sorted(shift["columns"] for shift in punch["roll"]["feat"]["shifts"])
    assert shifts == [-3, -2]

    perform(action=Finish(), **here)
    change_settings(seat=seat, edition="core")
    rested = body_of(Character.objects.get(name="Vesper"))
    assert (rested.health, rested.number(Stat.OFFENSE)) == (54, 40)


def test_its_adventure_file_opens_with_every_scene(judge):
    stored = open_campaign_file(RELEASE)
    brought = bring_in(judge, (RELEASE / "adventure.json").read_bytes())

    def scenes(seat, adventure):
        return list(scenes_of(seat, adventure.pk).values_list("name", "read_aloud", "notes"))

    assert scenes(judge, brought) == scenes(stored, visible_adventures(stored).get()) != []
