import re

from playwright.sync_api import expect

from campaigns.invitations.services import create_invitation
from characters.health.services import treat_character
from characters.ownership import set_offered
from rules.harm.treatments import Damage
from tests.browser.fights import health, line_up, log, panel, press, roll, row
from tests.factories import PASSWORD, make_character


def test_a_judge_and_an_invited_player_play_three_turns_and_undo_one(
    site, judge, laptop, phone, dice
):
    rivet = make_character(judge, "Rivet", strength=20, intuition=30)
    set_offered(seat=judge, character_id=rivet.pk, offered=True)
    make_character(judge, "Brute", kind="npc", endurance=50, powers={"Body Armor": 6})
    desk, hand = laptop(judge), phone()

    hand.goto(f"/join/{create_invitation(seat=judge).code}/")
    hand.get_by_label("Name").first.fill("Sam")
    hand.get_by_label("Password").first.fill(PASSWORD)
    hand.keyboard.press("Enter")
    press(hand, "Play Rivet")
    expect(hand.get_by_role("heading", name="Rivet", level=1)).to_be_visible()

    desk.goto(f"/campaigns/{judge.campaign.pk}/encounters/new/")
    desk.get_by_label("Name of the encounter").fill("Pier 9")
    press(desk, "One more Brute")
    press(desk, "Set it up")
    expect(desk.locator("#notices")).to_contain_text("More → Show it to the players")
    assert "Pier 9" not in hand.request.get(f"/campaigns/{judge.campaign.pk}/encounters/").text()
    press(desk, "Start the fight")

    hand.get_by_role("link", name="Your turn, Rivet").click()
    # Each turn Rivet's 20 less 6 armor and the Brute's 10 both land, past two failed dodges.
    for turn in (1, 2, 3):
        if turn > 1:
            press(desk, "Next turn")
        expect(hand.get_by_text(f"Turn {turn}", exact=True).first).to_be_visible()
        dice.d100s = [1, 50, 1, 50]
        roll(hand, "Rivet")
        expect(health(desk, "Brute")).to_have_text(f"{80 - 14 * turn}/80")
        roll(desk, "Brute")
        expect(health(hand, "Rivet (you)")).to_have_text(f"{50 - 10 * turn}/50")
    expect(health(hand, "Brute")).to_have_text("Hurt")

    for undone in ("Brute hits Rivet", "Rivet hits Brute", "Turn 3"):
        press(desk, f"Undo : {undone}")
    expect(hand.locator(".fight-head")).to_contain_text("Turn 2")
    expect(health(hand, "Rivet (you)")).to_have_text("30/50")
    expect(health(desk, "Brute")).to_have_text("52/80")
    expect(log(hand).locator(".undone")).to_have_count(3)
    hand.get_by_role("link", name="Sheet").click()
    expect(hand.locator("#health")).to_have_text("30")


def test_a_page_keeps_what_is_half_typed_and_catches_up_after_a_restart(
    site, judge, player, laptop
):
    rivet, thug = make_character(player, "Rivet"), make_character(judge, "Thug", kind="npc")
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, thug))
    box = desk.get_by_label("Amount for Thug")
    box.press_sequentially("1")
    desk.get_by_label("Amount for Rivet").press_sequentially("2")

    treat_character(seat=player, character_id=rivet.pk, treatment=Damage(3))
    expect(health(desk, "Rivet")).to_have_text("37/40")
    desk.keyboard.type("5")
    expect(desk.get_by_label("Amount for Rivet")).to_have_value("25")

    site.stop()
    expect(desk.locator("#connection")).to_have_text("Reconnecting…")
    box.press("Enter")
    expect(desk.get_by_text("The server did not answer")).to_be_visible()
    treat_character(seat=player, character_id=rivet.pk, treatment=Damage(4))
    site.start()
    expect(health(desk, "Rivet")).to_have_text("33/40")
    expect(desk.locator("#connection")).to_have_text("Live")

    box.press("Enter")
    expect(health(desk, "Thug")).to_have_text("39/40")
    expect(box).to_have_value("")
    expect(desk.get_by_label("Amount for Rivet")).to_have_value("25")


def test_a_page_polls_where_no_stream_gets_through(site, player, phone):
    rivet, hand = make_character(player, "Rivet"), phone(player)
    hand.route("**/stream/", lambda route: route.fulfill(status=204))
    hand.goto(rivet.get_absolute_url())
    treat_character(seat=player, character_id=rivet.pk, treatment=Damage(3))
    expect(hand.locator("#health")).to_have_text("37")


def test_a_judge_who_only_tracks_needs_next_the_damage_box_and_chips(site, judge, laptop, dice):
    rivet = make_character(judge, "Rivet", intuition=30)
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, make_character(judge, "Thug", kind="npc")))
    press(desk, "Start the fight")
    panel(desk, "Rivet")
    press(desk, "Next up")
    expect(row(desk, "Thug")).to_have_class(re.compile(r"\bup\b"))

    box = desk.get_by_label("Amount for Thug")
    box.fill("-4")
    box.press("Enter")
    expect(row(desk, "Thug").get_by_role("alert")).to_have_text("Enter 1 or more.")
    expect(row(desk, "Thug")).to_have_class(re.compile(r"\bup\b"))

    desk.get_by_role("link", name="Rivet", exact=True).click()
    press(desk, "Stunned")
    expect(row(desk, "Rivet")).to_contain_text("Stunned until turn 3")


def test_a_roll_from_the_sheet_is_two_taps_and_karma_survives_a_reload(site, player, phone, dice):
    rivet, hand = make_character(player, "Rivet", strength=40, karma=64), phone(player)
    hand.goto(rivet.get_absolute_url())
    hand.get_by_role("link", name="Strength").tap()
    hand.get_by_role("button", name="Roll", exact=True).tap()
    expect(hand.locator("#roll-outcome")).to_contain_text("40 green")

    hand.get_by_label("Against").select_option(label="Incredible · up to 10 tons")
    expect(hand.get_by_text("Needs yellow: a 40% chance.")).to_be_visible()
    hand.get_by_label("Spend Karma").check()
    hand.get_by_label("My own die").fill("52")
    hand.get_by_role("button", name="Roll", exact=True).tap()
    expect(hand.locator("#roll-outcome")).to_contain_text("Short by 9.")
    hand.reload()
    press(hand, "Red for 39")
    expect(hand.locator("#karma")).to_have_text("25")
