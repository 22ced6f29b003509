"""The Judge's clicks over six turns of four heroes against a villain and seven thugs."""

from random import Random

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters import chance
from combat.access import table_for
from combat.models import Encounter
from combat.play.pending import pending_of
from rules.combat.order import queue
from tests.browser.fights import line_up
from tests.factories import make_character, make_seat

HEROES = {
    "Rivet": {"fighting": 20, "strength": 40, "powers": {"Body Armor": 10}},
    "Lamplight": {"agility": 30, "powers": {"Force Blast": 40}},
    "Petrel": {"fighting": 30, "agility": 40, "strength": 20},
    "Sixpence": {"fighting": 20, "agility": 30, "gear": ["Handgun"]},
}
TURNS = 6


@pytest.fixture
def six_turns(site, judge, laptop, phone, monkeypatch):
    """Plays by whatever each page offers first, and gives the Judge's clicks."""
    monkeypatch.setattr(chance, "source", Random(4))

    def play(*, phones, unasked):
        # The heroes and the villain are made to last the distance.
        seats = {
            name: make_seat(campaign=judge.campaign, user__username=name) if phones else judge
            for name in HEROES
        }
        heroes = [
            make_character(seats[name], name, karma=30, endurance=100, **HEROES[name])
            for name in HEROES
        ]
        villain = make_character(
            judge, "Warlord", kind="npc", unique=True, fighting=20, strength=20, endurance=1000
        )
        thug = make_character(judge, "Thug", kind="npc", gear=["Handgun"], agility=6, strength=6)
        url, desk = line_up(judge, *heroes, villain, (thug, {"count": 7})), laptop(judge)
        pages = {name: phone(seat) for name, seat in seats.items() if phones}
        for page in (desk, *pages.values()):
            page.goto(url)
        clicks, key = 0, Encounter.objects.get().pk

        def click(page, control):
            nonlocal clicks
            campaign = Campaign.objects.get()
            revision = str(campaign.revision if page is desk else campaign.public_revision)
            expect(page.locator("#page")).to_have_attribute("data-revision", revision)
            with page.expect_response(lambda reply: reply.request.method == "POST") as posted:
                control.click()
            assert posted.value.ok
            clicks += page is desk

        if unasked:
            desk.get_by_text("More ▾").click()
            clicks += 1
            click(desk, desk.get_by_role("button", name="Let the foes play themselves"))
        while (table := table_for(judge, key)).fight.turn <= TURNS:
            fight, flight = table.fight, pending_of(table.encounter)
            up = next((unit[0] for unit in queue(fight)), None)
            if fight.turn == TURNS and not (up or flight):
                break
            who = fight.fighters[flight.question.fighter] if flight else up
            page = pages.get(who.who.name, desk) if who else desk
            if up and up.is_npc and not flight:
                click(desk, desk.get_by_role("button", name="Play the foes"))
            else:
                click(page, page.locator("button.primary:visible").first)
        assert all(hero.conscious for hero in fight.fighters.values() if not hero.is_npc)
        print(f"The Judge clicked {clicks} times.")
        return clicks

    return play


def test_with_four_players_on_phones_the_judge_clicks_fifteen_times_at_most(six_turns):
    assert six_turns(phones=True, unasked=True) <= 15


def test_running_everyone_takes_thirty_five_clicks_at_most(six_turns):
    assert six_turns(phones=False, unasked=True) <= 35


def test_without_the_option_a_turn_takes_three_clicks_at_most(six_turns):
    assert six_turns(phones=True, unasked=False) <= 3 * TURNS
