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
from tests.browser.fights import LoadedDice, line_up, log, panel, press, roll, row
from tests.factories import make_character

LACKING = re.compile(r"\((off|def|dex|bal|upr|lwr|res|sta)\)|quirk|negative|mental health", re.I)


def test_a_classic_hero_is_rolled_dodges_and_wins(site, judge, player, laptop, phone, monkeypatch):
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

    dice = LoadedDice()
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
