from playwright.sync_api import expect

from tests.browser.fights import health, line_up, log, panel
from tests.factories import make_character

MOST_TABS = 60


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}.")


def use(page, name, role="button"):
    tab_to(page, page.get_by_role(role, name=name))
    page.keyboard.press("Enter")


def test_a_fight_is_run_by_keyboard_and_its_turns_and_rolls_are_announced(
    site, judge, player, laptop, dice
):
    rivet = make_character(player, "Rivet", strength=20, intuition=50)
    boss = make_character(judge, "Boss", kind="npc", strength=6, endurance=75)
    desk, own, on_the_sheet = laptop(judge), laptop(player), laptop(player)
    url = line_up(judge, rivet, boss)
    desk.goto(url)
    own.goto(url)
    on_the_sheet.goto(rivet.get_absolute_url())

    use(desk, "Start the fight")
    expect(desk.locator("#announcer")).to_have_text("Rivet is up.")
    expect(on_the_sheet.locator("#announcer")).to_contain_text("Your turn")

    dice.d100s = [1, 60]  # The Boss defends, then Rivet attacks.
    tab_to(own, panel(own, "Rivet").get_by_role("button", name="Punch Boss"))
    own.keyboard.press("Enter")
    expect(health(desk, "Boss")).to_have_text("81/101")
    expect(log(desk)).to_contain_text("Rivet")
    expect(desk.locator("#announcer")).to_have_text("Boss is up.")
    expect(on_the_sheet.locator("#announcer")).to_contain_text("Boss")
    # The button that had the focus is gone, and the next Tab should not start from the top.
    expect(own.locator("main:focus, main :focus")).to_have_count(1)

    panel(desk, "Boss")
    desk.keyboard.press("r")
    use(desk, "Next turn")
    expect(desk.get_by_role("status").filter(has_text="Turn 2")).to_be_visible()

    tab_to(desk, desk.locator("#fight-menu summary"))
    desk.keyboard.press("Enter")
    use(desk, "End the fight", role="link")
    tab_to(desk, desk.get_by_role("dialog").get_by_role("button", name="End"))
    desk.keyboard.press("Enter")
    expect(own.get_by_role("status").filter(has_text="Over")).to_be_visible()
