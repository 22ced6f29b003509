"""The week between game nights."""

import re

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.errors import Refusal, Stale
from campaigns.journal.undo import undo
from characters.bodies import build_of
from characters.notices.models import Notice
from stories.week.selectors import picked_weeks
from stories.week.services import Settlement, pick_week
from stories.world.services import add_entry, share_entry
from tests.factories import CharacterFactory, make_build, make_character, make_seat
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock

A_WEEK = Move(1, "weeks")


def famous(player, popularity):
    build = replace(make_build(), popularity=popularity)
    return CharacterFactory(seat=player, name="Rivet", karma=50, build=build)


def standing(hero):
    hero.refresh_from_db()
    hero.karma.refresh_from_db()
    return hero.karma.balance, build_of(hero).popularity


@pytest.mark.parametrize(
    ("pursuit", "popularity", "ruling", "karma", "fame"),
    [
        ("patrol", 12, {}, 5, 0),
        ("work", 12, {}, 10, 0),
        ("work", 12, {"karma": 4, "popularity": -1}, 4, -1),
        ("commitment", 12, {}, 5, 0),
        ("commitment", 12, {"missed": True}, -10, 0),
        ("charity", 12, {}, 12, 1),
        ("charity", 35, {}, 20, 1),
        ("charity", -5, {}, 0, 1),
        ("train", 12, {}, 0, 0),
        ("lead", 12, {}, 0, 0),
    ],
)
def test_what_a_week_earns(judge, player, pursuit, popularity, ruling, karma, fame):
    hero = famous(player, popularity)
    pick_week(seat=player, character_id=hero.pk, pursuit=pursuit)
    move_clock(seat=judge, move=A_WEEK, week=[Settlement(character=hero.pk, **ruling)])
    assert standing(hero) == (50 + karma, popularity + fame)
    assert picked_weeks(judge) == []
    assert Notice.objects.get().text.startswith("Rivet’s week.")


def test_the_page_settles_everyone_in_one_step_and_one_undo(judge, player, web):
    hero, other = famous(player, 12), make_character(judge, "Petrel", karma=0)
    pick_week(seat=player, character_id=hero.pk, pursuit="charity", detail="The soup kitchen")
    pick_week(seat=judge, character_id=other.pk, pursuit="work")
    clock, client = f"/campaigns/{judge.campaign.pk}/clock/", web(judge)

    def proposed(unit):
        page = client.get(f"{clock}preview/", {"amount": 1, "unit": unit}).text
        sent = [
            tag for tag in re.findall("<input [^>]*>", page) if re.search("hidden|checked", tag)
        ]
        return dict(re.search('name="(.*?)" value="(.*?)"', tag).groups() for tag in sent), page

    assert proposed("hours")[0] == {}
    assert proposed("days")[0][f"result-{hero.pk}"] == ""
    form, page = proposed("weeks")
    assert all(part in page for part in ("The soup kitchen", "+12 Karma, +1 Popularity"))
    client.post(clock, form | {"amount": 1, "unit": "weeks"})
    assert (standing(hero), standing(other)) == ((62, 13), (10, 0))
    undo(seat=judge)
    judge.campaign.refresh_from_db()
    assert (standing(hero), standing(other), judge.campaign.clock) == ((50, 12), (0, 0), 0)
    assert len(picked_weeks(judge)) == 2


def test_a_pick_that_changed_under_the_judge_stops_the_move(judge, player):
    hero = famous(player, 12)
    pick_week(seat=player, character_id=hero.pk, pursuit="work")
    seen = Settlement(character=hero.pk, version=picked_weeks(judge)[0].version)
    pick_week(seat=player, character_id=hero.pk, pursuit="charity")
    with pytest.raises(Stale):
        move_clock(seat=judge, move=A_WEEK, week=[seen])
    with pytest.raises(Stale):
        move_clock(seat=judge, move=A_WEEK, week=[Settlement(character=hero.pk)] * 2)
    judge.campaign.refresh_from_db()
    assert (standing(hero), judge.campaign.clock) == ((50, 12), 0)


def test_only_a_lead_that_players_know_can_be_followed(judge, player):
    hero, lead = famous(player, 0), add_entry(seat=judge, kind="lead", name="Gull Rock")
    pick = {"seat": player, "character_id": hero.pk, "pursuit": "lead", "lead": lead.pk}
    with pytest.raises(Refusal, match="open leads"):
        pick_week(**pick)
    share_entry(seat=judge, entry_id=lead.pk, shared=True)
    pick_week(**pick)
    assert picked_weeks(player)[0].lead == lead
    share_entry(seat=judge, entry_id=lead.pk, shared=False)
    assert picked_weeks(player)[0].lead is None


def test_the_api_keeps_the_detail_from_teammates(judge, player, api):
    hero, home = famous(player, 12), f"/api/v1/campaigns/{judge.campaign.pk}/"
    pick = {"pursuit": "commitment", "detail": "Dinner with Aunt Ida"}
    assert api(player).put(f"/api/v1/characters/{hero.pk}/week/", pick).json()["karma"] == 5
    teammate = api(make_seat(campaign=judge.campaign))
    seen = teammate.get(f"{home}week/").text + teammate.get(f"{home}journal/").text
    assert ("commitment" in seen, "Ida" in seen) == (True, False)
    move = {"amount": 1, "unit": "weeks"}
    week = api(judge).get(f"{home}clock/preview/", move).json()["week"]
    reply = api(judge).post(f"{home}clock/", move | {"week": week}, "json").json()
    assert "Kept a commitment: Rivet +5." in reply["lines"]


def test_a_week_that_is_sent_twice_is_paid_once_and_says_why(judge, player):
    hero = make_character(player)
    pick_week(seat=player, character_id=hero.pk, pursuit="work")
    week = [Settlement(character=hero.pk)]
    move_clock(seat=judge, move=Move(1, "weeks"), week=week)
    with pytest.raises(Stale, match="settled already"):
        move_clock(seat=judge, move=Move(1, "weeks"), week=week)


def test_picks_that_wait_lead_the_judge_to_let_a_week_pass(judge, player, web):
    def unit():
        page = web(judge).get(reverse("clock", args=[judge.campaign.pk]))
        return page.context["form"]["unit"].value()

    hero = make_character(player)
    assert unit() == "days"
    pick_week(seat=player, character_id=hero.pk, pursuit="patrol")
    assert unit() == "weeks"
    home = web(judge).get(judge.campaign.get_absolute_url()).text
    assert re.search(r'class="button primary"[^>]*>Let the week pass', home)
