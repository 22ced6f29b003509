"""What follows from a correction in the preview, and what it leaves alone."""

import msgspec
import pytest

from characters.bodies import build_of
from characters.models import Character
from rules.protection import covers_of
from rules.weapons import weapons_of
from tests.importing.sheets import VILLAIN, one, warns
from tests.importing.test_preview import Desk, sheet


@pytest.fixture
def desk(judge, web):
    return Desk(web(judge, htmx=True), judge)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Claws: Good. Inflicts Good edged damage.", "50 edged damage"),
        ("Slag Toss: Rm. He flings it for Remarkable energy damage, 5 areas.", "50 energy damage"),
        ("Claws: Good. Inflicts Excellent edged damage.", "20 edged damage"),
        ("Body Armor: Good vs. physical and energy", "Armor 50 against"),
        ("Body Armor: Rm vs. physical, Gd vs. energy", "Armor 50 against blunt"),
        ("Body Armor: Rm vs. physical, Gd vs. energy", "Armor 10 against energy"),
    ],
)
@pytest.mark.parametrize("typed", [["Amazing"], ["", "Poor", "Amazing"]])
def test_a_figure_that_was_the_rank_follows_it_and_no_other_does(desk, line, said, typed):
    desk.paste(sheet("Ash", line))
    for rank in typed:
        desk.type(r0_power0=rank)
    assert said in desk.says(line.partition(":")[0].lower())[0]


def test_a_corrected_power_still_follows_its_rank_on_the_sheet(desk):
    desk.paste(sheet("Ash", "Claws: Gd. Inflicts Good edged damage.", "Body Armor: Gd vs. energy"))
    desk.correct("0-powers-0", rank="Amazing")
    desk.correct("0-powers-1", rank="Amazing")
    desk.type("save")
    build = build_of(Character.objects.get())
    raised = tuple(msgspec.structs.replace(power, number=75) for power in build.powers)
    build = msgspec.structs.replace(build, powers=raised)
    assert [weapon.damage for weapon in weapons_of(build) if weapon.name == "Claws"] == [75]
    assert [cover.amount for cover in covers_of(build)] == [75]


def test_a_total_adds_up_until_one_of_its_abilities_changes(desk):
    desk.paste(VILLAIN)
    desk.type(r0_name="Slag", r0_power0="Rm")
    assert desk.page.text.count("✓ Adds up") == 2
    desk.type(r0_strength="Good")
    form = desk.page.context["rows"][0][0]
    assert (form.health_check, form.karma_check) == ((None, 100), (24, 24))


def test_no_power_is_said_to_work_as_itself():
    ash = one(sheet("Ash", "Flight: Good. Inflicts Remarkable edged damage."))
    assert warns(ash, "Flight has an effect read from its text. That is a guess.")
