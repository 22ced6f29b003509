"""The tracker under a Judge who is quicker than the network, and a table that acts at once."""

from playwright.sync_api import expect

from tests.browser.fights import health, line_up, panel, press, row
from tests.factories import make_character


def test_a_quick_run_of_keys_all_count(site, judge, laptop, dice):
    desk = laptop(judge)
    desk.goto(line_up(judge, make_character(judge, "Rivet")))
    turn = desk.locator(".fight-head").get_by_role("status")
    desk.keyboard.type("nnnnn")
    expect(turn).to_have_text("Turn 3")
    desk.wait_for_timeout(200)
    desk.keyboard.type("uu")
    expect(turn).to_have_text("Turn 2")
    expect(desk.get_by_role("alert")).to_have_count(0)


def test_a_refresh_adds_only_the_new_line_to_the_log(site, judge, laptop):
    """A screen reader speaks whatever is put into a log, old lines included."""
    desk = laptop(judge)
    desk.goto(line_up(judge, make_character(judge, "Rivet")))
    press(desk, "Start the fight")
    panel(desk, "Rivet")
    desk.get_by_role("log").evaluate("""(log) => {
      window.added = [];
      const note = (changes) => added.push(...changes.flatMap((each) => [...each.addedNodes]));
      new MutationObserver(note).observe(log, { childList: true, subtree: true });
    }""")

    desk.get_by_label("Amount for Rivet").fill("3")
    desk.keyboard.press("Enter")

    expect(health(desk, "Rivet")).to_have_text("37/40")
    expect(desk.get_by_label("Amount for Rivet")).to_have_value("")
    assert desk.evaluate("added.length") == 1


def test_a_run_of_keys_stops_at_a_players_question(site, judge, player, laptop, dice):
    rivet = make_character(player, "Rivet", karma=60)
    boss = make_character(judge, "Boss", kind="npc", strength=100, intuition=50)
    desk = laptop(judge)
    desk.goto(line_up(judge, rivet, boss))
    press(desk, "Start the fight")
    panel(desk, "Boss")
    dice.d100s = [1, 60]
    desk.keyboard.type("rrr")
    expect(desk.get_by_role("heading", name="At 0 Health")).to_be_visible()
    desk.wait_for_timeout(500)
    press(desk, "Declare Karma")
    expect(desk.get_by_role("heading", name="Spend Karma")).to_be_visible()
    desk.keyboard.press("r")
    expect(health(desk, "Rivet")).to_have_text("0/40")


def test_a_half_made_attack_outlasts_a_question_for_someone_else(
    site, judge, player, laptop, phone, dice
):
    rivet = make_character(player, "Rivet", intuition=50)
    petrel, thug = (
        make_character(judge, "Petrel", karma=60),
        make_character(judge, "Thug", kind="npc"),
    )
    url, desk, hand = line_up(judge, rivet, petrel, thug), laptop(judge), phone(player)
    desk.goto(url)
    press(desk, "Start the fight")
    hand.goto(url)
    panel(hand, "Rivet").get_by_label("More actions").check()
    panel(hand, "Rivet").get_by_role("radio", name="Charge").check()
    hand.get_by_label("Situation").check()
    hand.get_by_label("Range or charge").fill("3")

    desk.get_by_label("Amount for Petrel").fill("99")
    desk.keyboard.press("Enter")
    expect(hand.get_by_text("Waiting for")).to_be_visible()
    press(desk, "Roll without Karma")
    expect(panel(hand, "Rivet").get_by_role("radio", name="Charge")).to_be_checked()
    expect(hand.get_by_label("Range or charge")).to_have_value("3")


def test_a_hidden_group_is_revealed_in_one_click(site, judge, player, laptop, phone):
    thugs = (make_character(judge, "Thug", kind="npc"), {"count": 3, "hidden": True})
    url, desk, hand = line_up(judge, thugs), laptop(judge), phone(player)
    for page in (desk, hand):
        page.goto(url)
    desk.locator("button", has_text="reveal all").click()
    expect(row(hand, "Thug 3")).to_be_visible()
