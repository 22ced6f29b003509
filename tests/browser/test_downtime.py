from msgspec.structs import replace
from playwright.sync_api import expect

from characters.health.services import treat_character
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from rules.stats import Stat
from tests.browser.fights import line_up
from tests.factories import CharacterFactory, make_character
from tests.rules.hypers import exhausting


def roll(page, die, button="Roll"):
    page.get_by_label("My own die").fill(str(die))
    page.get_by_role("button", name=button, exact=True).tap()


def choose_time(page, amount, unit):
    page.get_by_label("How many").fill(str(amount))
    page.get_by_label(unit).check()
    return page.locator("#forecast")


def test_a_month_of_downtime(laptop, phone, judge, player):
    rivet = CharacterFactory(seat=player, name="Rivet", karma=150, build=exhausting())
    lurker = make_character(judge, "Undertow", kind="npc", unique=True)
    for who, treatment in (
        (rivet, Damage(30)),
        (rivet, Impose(Kind.IMPAIRED)),
        (lurker, Damage(9)),
    ):
        treat_character(seat=judge, character_id=who.pk, treatment=treatment)
    sheet, table, hero = rivet.get_absolute_url(), laptop(judge), phone(player)

    table.goto(judge.campaign.get_absolute_url())
    table.locator("#game-date").click()
    table.get_by_label("Date", exact=True).fill("2030-05-14")
    table.get_by_role("button", name="Set the start").click()

    hero.goto(sheet)
    expect(hero.locator("#game-date")).to_contain_text("14 May, 08:00")
    hero.get_by_label("Medical care").check()
    expect(hero.get_by_text("a rank a day")).to_be_visible()
    hero.goto(f"{sheet}roll/p/")
    roll(hero, 70)
    expect(hero.locator("#roll-outcome")).to_contain_text("needs 1 day of rest")

    forecast = choose_time(table, 2, "Days")
    expect(forecast).to_contain_text("By Thursday 16 May 2030")
    expect(forecast).to_contain_text("Rivet regains 30 Health (now 40 of 40) and 1 rank")
    expect(forecast).to_contain_text("Force Blast is rested")
    expect(forecast).to_contain_text("Undertow regains 9")
    hero.goto(sheet)
    expect(hero.locator("#health")).to_have_text("10")
    table.get_by_role("button", name="Move the clock").click()
    expect(hero.locator("#health")).to_have_text("40")
    expect(hero.locator("#hyper")).to_contain_text("Rested.")

    hero.goto(f"{sheet}resources/")
    hero.get_by_role("link", name="Buy something").tap()
    hero.get_by_label("What").fill("Van")
    hero.get_by_label("Price").select_option(label="Good")
    hero.get_by_label("Take a loan").check()
    roll(hero, 100, "Buy")
    expect(hero.locator("#weekly-roll")).to_contain_text("roll is used")
    hero.keyboard.press("Escape")

    forecast = choose_time(table, 30, "Days")
    expect(forecast).to_contain_text("weekly Resources roll comes back")
    expect(forecast).to_contain_text("1 loan payment falling due for Van")
    table.get_by_role("button", name="Move the clock").click()
    for page in (hero, table):  # Until the Judge's page has it, Undo is still for the first move.
        expect(page.locator("#game-date")).to_contain_text("15 Jun")
    table.locator("#last-move").get_by_role("button", name="Undo").click()
    expect(hero.locator("#game-date")).to_contain_text("16 May")
    table.locator("#last-move").get_by_role("button", name="Redo").click()
    expect(hero.locator("#weekly-roll")).to_contain_text("roll is ready")
    hero.get_by_role("link", name="Roll a payment").tap()
    roll(hero, 90)
    expect(hero.get_by_text("1 of 4")).to_be_attached()

    hero.goto(f"{sheet}advancement/")
    hero.get_by_role("link", name="Agility").tap()
    hero.get_by_role("button", name="Pay 100 Karma").tap()
    expect(hero.get_by_role("link", name="Agility")).to_contain_text("Good (11)")
    hero.goto(f"/campaigns/{judge.campaign.pk}/journal/")
    expect(hero.locator("main")).to_contain_text("30 days later")
    expect(hero.locator("main")).not_to_contain_text("Undertow")


def test_a_surge_and_a_burnout_in_the_tracker(laptop, judge, dice):
    build = replace(exhausting(intuition=50), hyperkinetic={Stat.STRENGTH: "Anger"})
    rivet = CharacterFactory(seat=judge, name="Rivet", build=build)
    page = laptop(judge)
    page.goto(line_up(judge, rivet, make_character(judge, "Thug", kind="npc")))
    page.get_by_role("button", name="Start the fight").click()
    page.get_by_role("button", name="Stimulus on").click()
    for turn, rank in enumerate(("Unearthly", "Shift X", "Shift Y", "Shift Z"), start=1):
        expect(page.get_by_text(f"Surging: Strength {rank}")).to_be_visible()
        page.get_by_role("radio", name="Force Blast").check()
        if turn == 4:
            break
        expect(page.get_by_text("After this use")).to_be_visible()
        page.locator(".act-main").click()
        expect(page.get_by_role("heading", name="Thug acts")).to_be_visible()
        page.get_by_role("button", name="Do nothing").click()
        expect(page.get_by_role("heading", name="Thug acts")).to_be_hidden()
        page.keyboard.press("n")
    page.get_by_label("Burn it out").check()
    page.locator(".act-main").click()
    expect(page.get_by_role("log")).to_contain_text("Force Blast burns out")
