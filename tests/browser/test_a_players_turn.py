"""The action panel and the questions, on a phone."""

import pytest
from playwright.sync_api import expect

from combat.encounters.combatants import set_habits
from combat.encounters.services import change_encounter
from combat.maps.services import set_up_map
from combat.models import Combatant, Encounter
from combat.play.services import perform
from combat.scenes.services import add_props
from rules.combat.actions import Advance
from rules.combat.props import Countdown, Task
from rules.combat.scene.catalog import new_hazard, new_thing
from rules.mechanics import Tag
from tests.browser.fights import health, line_up, log, panel, press, roll, row
from tests.browser.usable import faults, fits
from tests.factories import CharacterFactory, make_character
from tests.rules.powers.staging import built, naming

POWERS = ("Force Blast", "Growth", "Ensnaring Missile", "Healing", "Mind Control", "Flight")


def here(judge):
    return {"seat": judge, "encounter_id": Encounter.objects.get().pk}


def npc(judge, name="Thug", **build):
    return make_character(judge, name, kind="npc", **build)


def begin(judge, url, page):
    perform(action=Advance(), **here(judge))
    page.goto(url)
    return page


@pytest.mark.parametrize("powers", [1, 6])
@pytest.mark.parametrize("mapped", [True, False])
def test_a_turn_with_nine_targets_needs_no_scrolling(site, judge, player, phone, powers, mapped):
    gifts = dict.fromkeys(POWERS[:powers], 30)
    hero = make_character(player, "Lamplight", intuition=75, karma=80, powers=gifts)
    foes = [npc(judge, name) for name in ("Bilgewater", "Madame Fathom", "The Buyer", "Knife")]
    url = line_up(judge, hero, *foes, (npc(judge, "Dock thug"), {"count": 5}))
    if mapped:
        set_up_map(**here(judge))
    hand = begin(judge, url, phone(player))
    acts = panel(hand, "Lamplight")
    expect(acts.get_by_role("button", name="Blast Bilgewater")).to_be_visible()
    for power in gifts:
        expect(acts.locator(".offer", has_text=power).first).to_be_visible()
    fits(hand, acts)

    acts.get_by_role("checkbox", name="Someone else").tap()
    expect(acts.get_by_role("group", name="Target").get_by_role("radio")).to_have_count(9)
    fits(hand, acts)
    acts.get_by_role("radio", name="Dock thug 5").tap()
    expect(acts.get_by_role("button", name="Blast Dock thug 5")).to_be_visible()
    acts.get_by_label("More actions").tap()
    fits(hand, acts)
    acts.get_by_role("radio", name="Grapple").tap()
    expect(acts.locator(".act-main")).to_contain_text("Dock thug 5")
    fits(hand, acts)
    for toggle in ("My dice", "Situation"):
        acts.get_by_label(toggle).tap()
        expect(acts.get_by_label("Attack", exact=True)).to_be_in_viewport(ratio=1)
        fits(hand, acts)


def test_a_power_that_is_no_attack_takes_two_taps(site, judge, player, phone, dice):
    hero = make_character(player, "Petrel", intuition=75, powers={"Flight": 30})
    hand = begin(judge, line_up(judge, hero, npc(judge)), phone(player))
    panel(hand, "Petrel").get_by_role("radio", name="Flight").tap()
    press(hand, "Roll Flight")
    expect(log(hand)).to_contain_text("Flight")


def test_a_punch_from_too_far_moves_in_first_unless_told_to_stay(site, judge, player, phone, dice):
    url = line_up(
        judge, make_character(player, intuition=75, strength=40), npc(judge, endurance=50)
    )
    set_up_map(**here(judge))
    hand = begin(judge, url, phone(player))
    acts = panel(hand, "Rivet")
    acts.get_by_label("Stay put").check()
    expect(acts).to_contain_text("Thug is out of arm’s reach")
    assert faults(hand) == []
    acts.get_by_label("Stay put").uncheck()
    dice.d100s = [1, 60]
    press(hand, "Move in and punch Thug")
    expect(row(hand, "Thug")).to_contain_text("Hurt")
    expect(hand.get_by_role("button", name="Rivet, E2")).to_be_visible()


def test_a_declaration_opens_the_turn_on_what_was_declared(
    site, judge, player, laptop, phone, dice
):
    url = line_up(judge, make_character(player, intuition=75), npc(judge), npc(judge, "Boss"))
    change_encounter(procedure={"declaring": True}, **here(judge))
    hand, desk = begin(judge, url, phone(player)), laptop(judge)
    desk.goto(url)
    hand.get_by_role("radio", name="Grapple").tap()
    hand.get_by_role("radio", name="Boss").tap()
    fits(hand, hand.locator(".act-panel"))
    hand.get_by_label("In my own words").tap()
    hand.get_by_label("What you mean to do").fill("Pin him")
    assert faults(hand) == []
    press(hand, "Declare")
    expect(desk.get_by_text("Grapple → Boss · Pin him")).to_be_visible()
    press(desk, "Roll initiative")
    expect(panel(hand, "Rivet").get_by_role("button", name="Grapple Boss")).to_be_visible()


def test_a_kill_result_says_on_whom_and_is_held_back(site, judge, player, phone, dice):
    hero = make_character(player, intuition=75, karma=80, powers={"Claws": 20})
    hand = begin(judge, line_up(judge, hero, npc(judge)), phone(player))
    dice.d100s = [1, 100, 99]
    roll(hand, "Rivet")
    expect(hand.get_by_role("alert")).to_contain_text(
        "Rivet attacks Thug with Claws, for 20 edged."
    )
    press(hand, "Hold back for 50 Karma")
    expect(log(hand)).to_contain_text("Rivet hits Thug")
    hero.karma.refresh_from_db()
    assert hero.karma.balance == 30


def test_a_reflected_blast_goes_where_the_player_says(site, judge, player, laptop, phone, dice):
    hero = CharacterFactory(
        seat=player, name="Rivet", build=built(naming("Energy Reflection", tags=(Tag.COLD,)))
    )
    boss = npc(judge, "Boss", intuition=75, powers={"Cold Ray": 20})
    url = line_up(judge, hero, boss, npc(judge))
    mine = Combatant.objects.get(character=hero).pk
    set_habits(combatant_id=mine, habits={"ask_defense": True}, **here(judge))
    hand, desk = begin(judge, url, phone(player)), laptop(judge)
    desk.goto(url)
    dice.d100s = [1, 60, 1, 60]
    panel(desk, "Boss").get_by_role("radio", name="Cold Ray").check()
    roll(desk, "Boss")
    expect(hand.get_by_role("alert")).to_contain_text("Boss attacks Rivet with an energy attack.")
    press(hand, "Dodge ·")
    expect(hand.get_by_role("alert")).to_contain_text("Boss hits Rivet")
    hand.get_by_role("alert").get_by_role("button", name="Thug").tap()
    expect(health(desk, "Thug")).to_have_text("20/40")


def test_the_roll_at_zero_health_says_what_happened_first(site, judge, player, laptop, phone, dice):
    url = line_up(judge, make_character(player, karma=30), npc(judge, intuition=75, strength=50))
    hand, desk = begin(judge, url, phone(player)), laptop(judge)
    desk.goto(url)
    dice.d100s = [1, 60]
    roll(desk, "Thug")
    asked = hand.get_by_role("alert")
    expect(asked).to_contain_text("Thug hits Rivet for 50. That takes Health from 40 to 0.")
    bands = asked.get_by_role("listitem")
    assert bands.evaluate_all("(all) => all.every((b) => b.scrollWidth <= b.clientWidth)")
    assert faults(hand) == []


def test_a_scene_is_played_from_the_panel(site, judge, player, laptop, phone, dice):
    hero = make_character(player, intuition=75, strength=40, reason=30, karma=40)
    crowd = (npc(judge, "Teller"), {"count": 3, "side": "bystanders"})
    url = line_up(judge, hero, npc(judge, endurance=100), crowd)
    bomb = Countdown(name="Bomb", turns=9, task=Task(name="Defuse the bomb"))
    props = [new_thing("Crate"), new_thing("Lamp post"), new_hazard("Ice"), bomb]
    add_props(make=lambda fight: props, **here(judge))
    hand, desk = begin(judge, url, phone(player)), laptop(judge)
    desk.goto(url)

    def next_turn():
        panel(desk, "Thug")
        desk.get_by_text("More ▾").click()
        press(desk, "Skip to the next turn")
        return panel(hand, "Rivet")

    acts = panel(hand, "Rivet")
    expect(acts.get_by_role("button", name="Punch Thug")).to_be_visible()
    acts.get_by_role("radio", name="Rescue").tap()
    fits(hand, acts)
    assert faults(hand) == []
    press(hand, "Rescue Teller ×3")

    next_turn().get_by_role("radio", name="Throw Lamp post").tap()
    acts.get_by_role("radio", name="Crate 6 blunt").tap()
    expect(acts.get_by_role("button", name="Throw Crate at Thug")).to_be_visible()
    fits(hand, acts)
    dice.d100s = [1, 70]
    roll(hand, "Rivet")
    expect(health(desk, "Thug")).to_have_text("124/130")

    next_turn().get_by_role("radio", name="Defuse the bomb").tap()
    expect(acts.get_by_role("list", name="Odds")).to_be_visible()
    acts.get_by_label("My dice").tap()
    acts.get_by_label("The roll").fill("97")
    roll(hand, "Rivet")
    expect(log(desk)).to_contain_text("97")
    expect(desk.locator(".fight-clocks")).not_to_contain_text("Bomb")


def test_the_defense_question_leaves_most_of_the_screen(site, judge, player, laptop, phone, dice):
    hero = make_character(player, karma=30)
    url = line_up(judge, hero, npc(judge, intuition=75))
    mine = Combatant.objects.get(character=hero).pk
    set_habits(combatant_id=mine, habits={"ask_defense": True}, **here(judge))
    hand, desk = begin(judge, url, phone(player)), laptop(judge)
    desk.goto(url)
    roll(desk, "Thug")
    asked = hand.get_by_role("alert")
    expect(asked).to_contain_text("How does Rivet defend?")
    assert asked.bounding_box()["height"] < hand.viewport_size["height"] / 4
    boxes = [button.bounding_box() for button in asked.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
