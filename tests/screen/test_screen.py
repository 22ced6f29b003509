import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character, Visibility
from combat.encounters.combatants import Entrant, add_combatants, set_habits
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat.actions import NewTurn
from tests.factories import make_character


def calculator(seat, key):
    return reverse("screen-calculator", args=[seat.campaign.pk, key])


def roll_links(page):
    return [unescape(link) for link in re.findall(r'href="([^"]*/roll/[^"]*)"', page.text)]


class Fight:
    def __init__(self, judge, player, api):
        self.judge, self.api = judge, api
        self.id = create_encounter(seat=judge, name="Roof").pk
        hero = make_character(player, endurance=6)
        thug = make_character(judge, "Lurker", kind="npc")
        entrants = [Entrant(character=hero.pk), Entrant(character=thug.pk, hidden=True)]
        self.hero, self.lurker = add_combatants(seat=judge, encounter_id=self.id, entrants=entrants)
        self.new_turn()

    def new_turn(self):
        return perform(seat=self.judge, encounter_id=self.id, action=NewTurn())

    def imperil(self, combatant, **body):
        url = reverse("api-peril", args=[self.id])
        return self.api(self.judge).post(url, {"combatant": combatant, **body})

    def hero_now(self):
        rows = self.api(self.judge).get(f"/api/v1/encounters/{self.id}/").json()["combatants"]
        row = next(row for row in rows if row["id"] == str(self.hero))
        return row["health"]["current"], [condition["kind"] for condition in row["conditions"]]

    def undo(self):
        return self.api(self.judge).post(f"/api/v1/campaigns/{self.judge.campaign.pk}/undo/")


@pytest.fixture
def fight(judge, player, api):
    return Fight(judge, player, api)


def test_the_screen_opens_in_the_campaigns_edition_under_each_seats_name(judge, player, web):
    Campaign.objects.update(edition_key="case")
    url = reverse("screen-page", args=[judge.campaign.pk, "basics"])
    assert "Judge’s screen" in web(judge).get(url).text
    page = web(player).get(url).text
    assert "ACTION roll" in page
    assert "Judge’s screen" not in page


def test_a_players_calculator_fills_itself_in_and_presets_the_roll(player, web):
    make_character(player, strength=40)
    page = web(player).get(calculator(player, "lift"), {"weight": 50, "unit": "tons"})
    (link,) = roll_links(page)
    assert "Needs <b>red</b>: a 10% chance" in web(player).get(link).text


def test_a_roll_that_names_its_color_needs_that_color(player, web):
    hero = make_character(player)
    (link,) = roll_links(web(player).get(calculator(player, "landing"), {"speed": 4}))
    assert "Needs <b>yellow</b>: a 25% chance" in web(player).get(link).text
    roll = reverse("roll", args=[hero.pk, "agility"])
    assert "fails" in web(player, htmx=True).post(roll, {"need": "yellow", "die": 75}).text


def test_a_better_gliding_power_is_rolled_in_place_of_agility(player, web):
    make_character(player, powers={"Gliding": 50})
    keep_height, _ = roll_links(web(player).get(calculator(player, "glide")))
    assert "Needs <b>yellow</b>: a 45% chance" in web(player).get(keep_height).text


@pytest.mark.parametrize("visibility", [v for v in Visibility if v != Visibility.SHOWN])
def test_a_player_cannot_fill_in_from_a_closed_sheet(judge, player, web, api, visibility):
    villain = make_character(judge, "Undertow", kind="npc", strength=77)
    Character.objects.update(visibility=visibility)
    query = {"character": villain.pk}
    assert 'value="Mn (77)"' in web(judge).get(calculator(judge, "lift"), query).text
    page = web(player).get(calculator(judge, "lift"), query).text
    assert 'value="Mn (77)"' not in page
    assert "Undertow" not in page
    url = reverse("api-character-calculator", args=[villain.pk, "lift"])
    assert api(judge).get(url).json()["rolls"][0]["column"] == "Monstrous"
    assert api(player).get(url).status_code == (404 if visibility == Visibility.HIDDEN else 403)


def test_a_teammates_sheet_fills_in_but_offers_no_roll(judge, player, web):
    theirs = make_character(judge, strength=21)
    page = web(player).get(calculator(player, "lift"), {"character": theirs.pk})
    assert ('value="Ex (21)"' in page.text, roll_links(page)) == (True, [])


def test_a_fall_from_the_calculator_runs_in_the_tracker_and_can_be_undone(fight, judge, web):
    url = reverse("apply-peril", args=[judge.campaign.pk, "fall"])
    web(judge).post(url, {"combatant": fight.hero, "stories": 10, "surface": "asphalt"})
    for _ in range(3):
        assert fight.hero_now() == (36, ["falling"])
        fight.new_turn()
    assert fight.hero_now() == (10, [])
    fight.undo()
    assert fight.hero_now() == (36, ["falling"])


def test_a_bad_peril_names_its_field_and_changes_nothing(fight):
    reply = fight.imperil(fight.hero, peril="fall", stories=-3)
    assert (reply.status_code, list(reply.json())) == (400, ["stories"])
    assert fight.hero_now() == (36, [])


def test_a_teleport_takes_a_real_die(fight):
    fight.imperil(fight.hero, peril="mishap", material="wood", inches=6, check=81)
    assert fight.hero_now() == (30, [])


def test_a_player_is_asked_about_karma_before_drowning(fight, judge, player, web):
    set_habits(
        seat=judge, encounter_id=fight.id, combatant_id=fight.hero, habits={"ask_karma": True}
    )
    fight.imperil(fight.hero, peril="breath", held=6)
    asked = fight.new_turn()
    assert "Karma has to be declared" in web(player).get(reverse("tracker", args=[fight.id])).text
    web(player).post(reverse("answer", args=[fight.id]), {"question": asked.entry.pk, "die": 50})
    assert "dying" in fight.hero_now()[1]


def test_players_hear_nothing_of_a_hidden_foes_fall(fight, player, web, api):
    fight.imperil(fight.lurker, peril="fall", stories=4)
    fight.new_turn()
    journal = api(player).get(f"/api/v1/campaigns/{player.campaign.pk}/journal/").text
    assert "fall" not in journal
    assert "Lurker" not in web(player).get(calculator(player, "fall")).text


def test_only_the_judge_ends_a_fall(fight, judge, player, web):
    fight.imperil(fight.hero, peril="fall")
    url, body = reverse("treat", args=[fight.hero]), {"do": "lift", "kind": "falling"}
    assert web(player).post(url, body).status_code == 403
    web(judge).post(url, body)
    assert fight.hero_now() == (36, [])


@pytest.mark.parametrize(
    ("key", "route"), [("purchase", "resources"), ("favor", "favor"), ("stunt", "stunts")]
)
def test_a_downtime_calculator_leads_to_the_page_that_records_it(judge, player, web, key, route):
    hero, other = make_character(player), make_character(judge, "Petrel")
    page = web(player).get(calculator(player, key))
    assert reverse(route, args=[hero.pk]) in page.text
    assert reverse(route, args=[other.pk]) not in page.text
    assert roll_links(page) == []
