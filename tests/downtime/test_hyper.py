from functools import partial

import pytest

from campaigns.journal.reading import latest_in_effect, story_of
from campaigns.journal.undo import undo
from campaigns.models import Campaign
from campaigns.services import change_settings
from characters.access import character_for
from characters.bodies import body_of
from characters.health.services import treat_character
from characters.hyper.selectors import hyper_lines
from characters.sheet.arsenal import attack_lines
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from rules.hyper.switches import Position, Switch
from rules.ranks import Rank
from tests.factories import CharacterFactory
from tests.rules.hypers import exhausting, raging
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


def url_of(character):
    return f"/api/v1/characters/{character.pk}/"


@pytest.mark.parametrize(
    ("edition", "written"), [("core", "Hypex-Ex"), ("revised", "HE-Ex"), ("case", "HE-Ex")]
)
def test_a_sheet_roll_tires_a_power_until_the_clock_rests_it(api, judge, player, edition, written):
    change_settings(seat=judge, edition=edition)
    url = url_of(CharacterFactory(seat=player, build=exhausting()))
    assert api(player).post(f"{url}rolls/", {"trait": "p"}).json()["column"] == "Shift 0"
    for status in ("resting", "resting", "rested"):
        (line,) = api(player).get(url).json()["hyper"]
        assert (line["written"], line["status"]) == (f"{written} (20)", status)
        move_clock(seat=judge, move=Move(12, "hours"))


def test_burnout_is_warned_of_undoable_and_only_the_judges_to_restore(api, web, judge, player):
    hero = CharacterFactory(seat=player, build=exhausting())
    url, restore = url_of(hero), {"trait": "p", "to": "restore"}
    for _ in range(3):
        api(player).post(f"{url}rolls/", {"trait": "p"})
    assert "burns Force Blast out" in web(player).get(f"/characters/{hero.pk}/roll/p/").text
    assert list(api(player).post(f"{url}rolls/", {"trait": "p"}).json()) == ["burn_out"]
    assert api(player).post(f"{url}rolls/", {"trait": "p", "burn_out": True}).status_code == 200
    odds = web(player).get(f"/characters/{hero.pk}/roll/p/odds/", {"shift": 0})
    assert (odds.status_code, "is burned out" in odds.text) == (200, True)
    assert api(player).post(f"{url}hyper/", restore).status_code == 403
    assert api(judge).post(f"{url}hyper/", restore).json()["hyper"][0]["status"] == "rested"
    for status in ("burned_out", "resting"):
        undo(seat=judge)
        assert api(player).get(url).json()["hyper"][0]["status"] == status


@pytest.mark.parametrize(
    ("edition", "rank"), [("core", "Shift Y"), ("revised", "Incredible"), ("case", "Incredible")]
)
def test_a_surge_climbs_with_the_clock_and_leaves_the_build_alone(
    api, judge, player, edition, rank
):
    change_settings(seat=judge, edition=edition)
    url = url_of(CharacterFactory(seat=player, build=raging()))
    before = api(player).get(url).json()
    api(player).post(f"{url}hyper/", {"trait": "strength", "to": "on"})
    move_clock(seat=judge, move=Move(2, "turns"))
    after = api(player).get(url).json()
    assert (after["hyper"][0]["rank"], after["hyper"][0]["written"]) == (rank, "HK-Gd (10)")
    assert all(after[key] == before[key] for key in ("health", "karma", "abilities"))


@pytest.mark.parametrize(
    ("trait", "to"), [("agility", "on"), ("strength", "off"), ("x", "restore")]
)
def test_a_switch_that_does_not_fit_is_refused(api, judge, trait, to):
    url = url_of(CharacterFactory(seat=judge, build=raging()))
    assert list(api(judge).post(f"{url}hyper/", {"trait": trait, "to": to}).json()) == ["trait"]


def test_each_copy_surges_alone_and_players_do_not_learn_its_rank(api, judge, player):
    brute = CharacterFactory(seat=judge, name="Brute", kind="npc", unique=False, build=raging())
    fight = create_encounter(seat=judge, name="Pier 9")
    entrants = [Entrant(character=brute.pk, count=2)]
    first, _ = add_combatants(seat=judge, encounter_id=fight.pk, entrants=entrants)
    reply = api(judge).post(f"/api/v1/combatants/{first}/hyper/", {"trait": "strength", "to": "on"})
    assert [c["hyper"][0]["rank"] for c in reply.json()["combatants"]] == ["Unearthly", "Good"]
    seen = api(player).get(f"/api/v1/encounters/{fight.pk}/")
    journal = api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/")
    assert seen.json()["combatants"][0]["conditions"][0]["text"] == "Surging"
    assert "Unearthly" not in seen.text + journal.text


def test_ending_a_fight_warns_of_a_surge_that_would_outlast_it(api, web, judge):
    hero = CharacterFactory(seat=judge, name="Brute", build=raging())
    fight = create_encounter(seat=judge, name="Pier 9", entrants=[Entrant(character=hero.pk)])
    ending = f"{fight.get_absolute_url()}finish/"
    assert "Still surging" not in web(judge).get(ending).text

    api(judge).post(f"{url_of(hero)}hyper/", {"trait": "strength", "to": "on"})

    assert "Still surging: Brute." in web(judge).get(ending).text


def test_lingering_and_the_comedown_take_the_turns_that_every_page_states(judge, player):
    change_settings(seat=judge, edition="revised")
    hero = CharacterFactory(seat=player, build=raging())

    def after(turns):
        if turns:
            move_clock(seat=judge, move=Move(turns, "turns"))
        body, campaign = body_of(character_for(judge, hero.pk)), Campaign.objects.get()
        return hyper_lines(body, campaign.edition, campaign.clock)[0], attack_lines(body)[0]

    treat = partial(treat_character, seat=player, character_id=hero.pk)
    treat(treatment=Switch("strength", Position.ON))
    after(2)
    treat(treatment=Switch("strength", Position.OFF), dice={"lingers": 4})
    assert "for 4 turns" in after(0)[0].text
    assert after(3)[0].status == "lingering"
    line, punch = after(1)
    told = [line.text for line in story_of(judge, latest_in_effect(judge)).lines]
    assert any("−2 CS for 6 turns" in text for text in told)
    assert "Spent for 6 turns" in line.text
    assert punch.column is Rank.POOR
    assert after(5)[0].status == "spent"
    assert after(1)[0].status == "calm"
