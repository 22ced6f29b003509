"""What follows from a correction in the preview, and what it leaves alone."""

import msgspec
import pytest
from django.urls import reverse

from characters.bodies import build_of
from characters.models import Character
from rules.protection import covers_of
from rules.weapons import weapons_of
from tests.importing.sheets import GANG, VILLAIN, one, sheet, warns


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


def saved(name):
    return [(p.name, p.number) for p in build_of(Character.objects.get(name=name)).powers]


def test_an_entry_is_left_out_everywhere_and_a_second_tap_takes_no_other(desk):
    desk.paste(GANG)
    for _ in range(2):
        assert desk.correct("1-powers-0", leave_out="true", damage="lots").status_code == 204
    assert desk.to_check == [("Quibble", 1)]
    assert desk.page.text.count("Left out: goes to the notes") == 3
    desk.type("save", r1_power0="Poor", r1_power1="Good")
    assert [saved(name) for name in ("Ash", "Birch", "Cedar")] == [
        [("Quibble", 10)],
        [("Body Armor", 10)],
        [],
    ]


def test_what_is_left_out_can_be_brought_back(desk):
    desk.paste(GANG)
    desk.correct("1-powers-0", leave_out="true")
    assert "Bring it back" in desk.client.get(desk.drawer("1-powers-0")).text
    desk.correct("1-powers-0", reach="one")
    desk.type("save")
    assert (saved("Ash"), saved("Birch")[0]) == ([("Quibble", 10)], ("Zorp", 50))


def test_the_api_leaves_an_entry_out_with_its_warnings_and_keeps_its_words(judge, api):
    text = sheet("Ash", "Zorp: Good. Adds +1CS damage.", "Flight: Good")
    address = reverse("api-import-preview", args=[judge.campaign.pk])
    order = {"text": text, "corrections": [{"name": "zorp", "leave_out": True}]}
    (ash,) = api(judge).post(address, order, format="json").json()["characters"]
    assert warns(one(text), "Zorp says")
    assert ([power["name"] for power in ash["powers"]], ash["warnings"]) == (["Flight"], [])
    assert ash["private_notes"].endswith("Zorp (10): Adds +1CS damage.")
