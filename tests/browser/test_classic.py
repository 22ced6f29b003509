"""A hero of the classic edition, from the builder to the award."""

import re
from random import Random

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services import change_settings
from characters import chance
from characters.bodies import build_of
from characters.models import Character
from rules.stats import ABILITIES, Stat
from tests.browser.fights import line_up, log, panel, press, roll, row
from tests.factories import make_character

LACKING = re.compile(r"\((off|def|dex|bal|upr|lwr|res|sta)\)|quirk|negative|mental health", re.I)


def test_a_classic_hero_is_rolled_dodges_and_wins(
    site, judge, player, laptop, phone, dice, monkeypatch
):
    change_settings(seat=judge, edition="classic")
    monkeypatch.setattr(chance, "source", Random(1))
    hand = phone(player)
    hand.goto(reverse("roster", args=[judge.campaign.pk]))
    hand.get_by_role("link", name="New hero").click()
    press(hand, "Roll everything")
    expect(hand.get_by_role("button", name="Keep this hero")).to_be_visible()
    expect(hand.locator("main")).not_to_contain_text(LACKING)
    press(hand, "Keep this hero")
    hand.wait_for_url("**/characters/**")
    expect(hand.locator("main")).not_to_contain_text(LACKING)
    hero = Character.objects.get()
    build = build_of(hero)
    assert (build.quirks, build.is_split(Stat.FIGHTING)) == ((), False)
    assert all(build.score(stat) == build.rank(stat).numbers.start for stat in ABILITIES)

    monkeypatch.setattr(chance, "source", dice)
    frail = {"fighting": 1, "strength": 1, "endurance": 1, "agility": 1}
    gunman = make_character(judge, "Gunman", kind="npc", intuition=100, gear=["Handgun"], **frail)
    fight, desk = line_up(judge, hero, gunman), laptop(judge)
    desk.goto(fight)
    press(desk, "Start the fight")
    hand.goto(fight)
    expect(hand.get_by_role("button", name="Dodge this turn")).to_be_visible()
    press(hand, "Dodge this turn")
    expect(row(desk, hero.name)).to_contain_text("Dodging")

    dice.d100s += [100, 50]
    roll(desk, "Gunman")
    expect(log(desk)).to_contain_text(re.compile(r"dodge: 100 red, −6 CS", re.I))
    acts = panel(hand, hero.name)
    expect(acts.locator(".act-gist")).to_contain_text("−2 CS dodging")
    acts.get_by_role("radio", name="Punch").click()
    dice.d100s += [70]
    roll(hand, hero.name)
    expect(log(desk)).to_contain_text("Gunman is out of the fight")
    for page in (hand, desk):
        expect(page.locator("main")).not_to_contain_text(LACKING)

    desk.locator("a.primary", has_text="End the fight").first.click()
    desk.get_by_role("dialog").get_by_role("button", name="End the fight").click()
    # A defeated foe is worth their highest number.
    expect(hand.locator("main")).to_contain_text("+100")


def test_a_player_dodges_gambles_and_names_a_foe_to_evade(site, judge, player, laptop, phone, dice):
    change_settings(seat=judge, edition="classic")
    ace = make_character(player, "Ace", karma=50, fighting=50, intuition=50)
    foes = (make_character(judge, name, kind="npc", strength=50) for name in ("Boss", "Thug"))
    fight, desk, hand = line_up(judge, ace, *foes), laptop(judge), phone(player)
    desk.goto(fight)
    press(desk, "Start the fight")
    hand.goto(fight)
    acts = panel(hand, "Ace")
    dodge = acts.get_by_role("switch", name="Dodge")
    place = dodge.bounding_box()
    dodge.click()
    expect(dodge).to_be_checked()
    assert dodge.bounding_box()["x"] == place["x"]

    acts.get_by_role("radio", name="Extra attacks").click()
    acts.get_by_role("radio", name="3 attacks").check()
    expect(acts.locator(".act-main")).to_have_text("Try for 3 attacks")
    dice.d100s += [60]
    roll(hand, "Ace")
    expect(log(desk)).to_contain_text("Ace earns 3 attacks")
    expect(acts.locator(".act-main")).to_have_text("Punch Boss")
    expect(acts.locator(".act-gist")).to_contain_text("−1 CS extra attacks")

    acts.get_by_role("radio", name="Evade").click()
    acts.get_by_role("group", name="Evade: Whom").get_by_role("radio", name="Thug").check()
    press(hand, "Evade this turn")
    roll(desk, "Boss")
    expect(log(desk)).to_contain_text("Boss misses Ace")
    dice.d100s += [50]
    roll(desk, "Thug")
    expect(log(desk)).to_contain_text("Thug attacks, but Ace evades")
