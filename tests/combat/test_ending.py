"""The ending of a fight. Everyone is Good (10) unless told otherwise, and has 30 Karma."""

import pytest
from django.utils.html import strip_tags

from campaigns.journal.undo import redo
from characters.models import Character
from characters.notices.models import Notice
from combat.access import table_for
from combat.awards.earnings import earnings_of
from combat.tracker.panel import panel_for
from rules.awards import worth_of_foe
from rules.build import Build, Power
from rules.combat.moves import SceneMove
from tests.combat.fights import GOOD, Bout, post, put, stored_state
from tests.factories import UserFactory, make_build
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock

STRONG = GOOD | {"strength": 40}


@pytest.fixture
def bout(api, judge, player):
    bout = Bout(api(judge), api(player), judge.campaign.pk, crime="robbery")
    bout.petrel = bout.add("Petrel", by=bout.player, side="heroes", kind="hero", popularity=7)
    bout.boss = bout.add("Boss", abilities=STRONG, unique=True)
    bout.post("next")
    return bout


def drop(bout, *combatants, kind="unconscious"):
    for key in combatants:
        post(bout.judge, f"combatants/{key}/conditions", kind=kind)


def proposed(bout, **query):
    return bout.judge.get(f"/api/v1/{bout.route}/awards/", query).json()


def lines(bout, key="awards", **query):
    """Each with how many heroes are ticked."""
    found = proposed(bout, **query)[key]
    return [(line["reason"], line["amount"], len(line["characters"])) for line in found]


def end(bout, **changes):
    return bout.post("awards", **proposed(bout) | {"finish": True} | changes)


def standing(bout, hero):
    sheet = bout.sheet(hero)
    return sheet["karma"], sheet["popularity"]


def everything():
    return stored_state(), list(Character.objects.order_by("pk").values_list("build"))


def test_a_won_robbery_proposes_the_crime_the_arrest_the_foe_and_popularity(bout):
    drop(bout, bout.thug, bout.boss)
    assert lines(bout) == [
        ("Stopped a robbery", 20, 2),
        ("Made an arrest for a robbery", 10, 2),
        ("Defeated Boss", 40, 2),
    ]
    assert lines(bout, "popularity") == [("Beat Boss", 2, 2)]
    forecast = proposed(bout)["totals"]
    assert [(each["karma"], each["popularity"]) for each in forecast] == [(35, 2)] * 2
    assert end(bout)["totals"] == forecast
    assert bout.get()["status"] == "finished"
    assert [standing(bout, hero) for hero in (bout.rivet, bout.petrel)] == [(65, 2), (65, 9)]


def test_one_undo_takes_it_all_back_and_a_second_tap_gives_nothing(bout, judge):
    drop(bout, bout.thug, bout.boss)
    before, offer = everything(), proposed(bout)
    bout.post("awards", **offer, finish=True)
    after = everything()
    bout.post("awards", **offer, finish=True, expect=400)
    assert everything() == after
    bout.undo()
    assert everything() == before
    assert bout.player.get(f"/api/v1/{bout.campaign}/notices/").json()["results"] == []
    assert bout.player.get(f"/api/v1/{bout.route}/earnings/").json()["results"] == []
    redo(seat=judge, entry_id=judge.campaign.entries.exclude(undone_by=None).get().pk)
    assert everything() == after
    assert bout.player.get(f"/api/v1/{bout.route}/earnings/").json()["results"][0]["karma"] == 35


def test_a_player_is_told_what_and_why(bout, web, player):
    drop(bout, bout.thug, bout.boss)
    end(bout)
    rivet, _ = bout.player.get(f"/api/v1/{bout.route}/earnings/").json()["results"]
    assert [(r["reason"], r["karma"], r["popularity"]) for r in rivet["reasons"]] == [
        ("Stopped a robbery", 10, 0),
        ("Made an arrest for a robbery", 5, 0),
        ("Defeated Boss", 20, 0),
        ("Beat Boss", 0, 2),
    ]
    # The foot of a page shows one notice at a time, and the player has two heroes.
    Notice.objects.exclude(character=bout.sheets[bout.rivet]).update(dismissed=True)
    sheet = web(player).get(f"/characters/{bout.sheets[bout.rivet]}/").text
    assert "Rivet: +35 Karma, +2 Popularity" in sheet
    assert "Defeated Boss: +20 Karma" in sheet
    tallies = web(player).get(f"/{bout.route}/").context["tallies"]
    assert {tally.karma for tally in tallies} == {0}, "An award is not Karma spent."


def test_the_crime_is_the_judges_secret_and_can_change(bout):
    journal = bout.journal(bout.player)
    bout.patch(bout.route, crime="violent")
    assert (bout.get()["crime"], "crime" in bout.get(bout.player)) == ("violent", False)
    assert bout.journal(bout.player) == journal
    assert lines(bout) == [
        ("Stopped a violent crime", 30, 2),
        ("Made an arrest for a violent crime", 15, 0),
    ]
    assert [amount for _, amount, _ in lines(bout, crime="theft")] == [10, 5]
    assert lines(bout, crime="") == []
    assert end(bout, crime="theft")["crime"] == "theft"


def test_beaten_heroes_stop_nothing_and_lose_karma_and_popularity(bout):
    drop(bout, bout.rivet, bout.petrel, bout.thug)
    assert [ticked for _, _, ticked in lines(bout)] == [0, 0, 2]
    end(bout)
    assert [standing(bout, hero) for hero in (bout.rivet, bout.petrel)] == [(0, -5), (0, 2)]


def test_losses_come_out_of_what_was_earned_and_a_killing_takes_the_rest(bout):
    rivet, petrel = bout.sheets[bout.rivet], bout.sheets[bout.petrel]
    awards = [
        {"deed": "killing", "characters": [petrel]},
        {"deed": "public_defeat", "characters": [rivet]},
        {"amount": 40, "characters": [rivet, petrel]},
    ]
    totals = end(bout, awards=awards)["totals"]
    assert [each["karma"] for each in totals] == [20 - 40, -30]
    assert [standing(bout, hero)[0] for hero in (bout.rivet, bout.petrel)] == [10, 0]


def test_a_hidden_foes_lines_are_unticked_and_tell_the_players_nothing(bout):
    lurker = bout.add("Lurker", abilities=STRONG, unique=True, hidden=True)
    drop(bout, lurker)
    offer = proposed(bout)
    hidden = [line for line in offer["awards"] + offer["popularity"] if line["hidden_foe"]]
    assert [(line["hidden_foe"], line["characters"]) for line in hidden] == [("Lurker", [])] * 2
    end(bout)
    assert standing(bout, bout.rivet) == (30 + 10, 0)
    assert "foe" not in bout.journal(bout.player)


def test_allies_earn_nothing_and_are_no_foes(bout):
    ally = bout.add("Sergeant", abilities=STRONG, unique=True, side="heroes")
    drop(bout, ally, bout.thug)
    assert [reason for reason, *_ in lines(bout)] == [
        "Stopped a robbery",
        "Made an arrest for a robbery",
    ]
    assert [each["name"] for each in end(bout)["totals"]] == ["Rivet", "Petrel"]
    assert bout.sheet(ally)["karma"] == 30


@pytest.mark.parametrize(
    ("kind", "beaten"), [("surrendered", True), ("stunned", True), ("fled", False)]
)
def test_who_counts_as_beaten(bout, kind, beaten):
    drop(bout, bout.boss, kind=kind)
    assert (("Defeated Boss", 40, 2) in lines(bout)) is beaten


def test_a_tougher_copy_has_a_line_of_its_own_and_brings_no_popularity(bout):
    body = {"name": "Big Lou", "columns": {"strength": 2}}
    put(bout.judge, f"combatants/{bout.thug}/difference", **body)
    drop(bout, bout.thug)
    assert lines(bout, crime="") == [("Defeated Big Lou", 30, 2)]
    assert lines(bout, "popularity") == []


@pytest.mark.parametrize(
    ("power", "worth"),
    [
        (Power(name="Invulnerability to Fire", number=1000), 30),
        (Power(name="Resistance to Fire", number=1000), 30),
        (Power(name="Never Sleeps", number=100, rankless=True), 30),
        (Power(name="Resistance to Fire", number=50), 50),
        (Power(name="Star Bolt", number=1000), 1000),
    ],
)
def test_a_foes_worth_leaves_out_fixed_ranks(power, worth):
    assert worth_of_foe(Build(abilities=make_build(agility=30).abilities, powers=(power,))) == worth


def test_the_form_gives_popularity_to_the_identity_that_acted(bout, web, judge):
    rivet, petrel = team = [bout.sheets[bout.rivet], bout.sheets[bout.petrel]]
    form = {"lines": 0, "verdicts": 1, "civilians": petrel, "crime": "theft"}
    form |= {"city0-deed": "rescue", "city0-characters": team}
    form |= {"stop-deed": "stop_theft", "stop-amount": 10, "stop-characters": rivet}
    page, url = web(judge, htmx=True), f"/{bout.route}/ending/"
    before = everything()
    totals = " ".join(strip_tags(page.post(f"{url}totals/", form).text).split())
    assert totals == "Rivet +10 Karma +2 Popularity Petrel +0 Karma +2 Popularity"
    refused = page.post(url, form | {"city0-amount": "x"})
    assert (list(refused.json()["errors"]), everything()) == (["city0-amount"], before)
    assert page.post(url, form).status_code == 204
    sheets = [bout.sheet(hero) for hero in (bout.rivet, bout.petrel)]
    assert [(s["popularity"], s["secondaries"]["sec"]) for s in sheets] == [(2, 0), (7, 9)]


def test_the_awards_can_wait(bout, web, judge):
    page = web(judge, htmx=True)
    assert page.post(f"/{bout.route}/ending/", {"later": "on"}).status_code == 204
    assert (bout.get()["status"], proposed(bout)["awarded"]) == ("finished", False)
    assert "Stopped a robbery" in page.get(f"/{bout.route}/ending/").text


def test_a_campaign_file_keeps_the_crime_a_difference_and_what_was_earned(bout, judge):
    body = {"name": "Big Lou", "health": 15, "gear": ["Rifle"]}
    put(bout.judge, f"combatants/{bout.thug}/difference", **body)
    drop(bout, bout.boss)
    end(bout)
    seat = import_campaign(user=UserFactory(), data=export_campaign(judge))
    table = table_for(seat, seat.campaign.encounters.get().pk)
    lou = next(one for one in table.fight.fighters.values() if one.who.name == "Big Lou")
    assert (lou.health, lou.profile.build.gear[0].name) == (55, "Rifle")
    assert table.encounter.crime == "robbery"
    assert [each.total for each in earnings_of(seat, table)] == ["+35 Karma, +2 Popularity"] * 2


def control(bout, puppet, master):
    post(bout.judge, f"combatants/{puppet}/conditions", kind="controlled", name=master)


def credited(bout, deed):
    return [line["characters"] for line in proposed(bout)["awards"] if line["deed"] == deed]


def test_a_team_of_puppets_and_the_fallen_stops_no_crime(bout):
    drop(bout, bout.thug)
    control(bout, bout.rivet, bout.boss)
    assert [ticked for _, _, ticked in lines(bout)] == [2, 2]
    drop(bout, bout.petrel)
    assert [ticked for _, _, ticked in lines(bout)] == [0, 0, 1]


def test_a_puppets_rescue_is_its_masters(bout):
    for puppet, master in ((bout.rivet, bout.boss), (bout.thug, bout.petrel)):
        control(bout, puppet, master)
        clerk = bout.add(f"Clerk {puppet[:4]}", side="bystanders")
        bout.post("rescues", rescuer=puppet, targets=[clerk])
    assert credited(bout, "rescue") == [[bout.sheets[bout.petrel]]]
    assert "master" not in bout.journal(bout.player)


def test_a_puppet_who_squeezes_someone_to_death_is_not_to_blame(bout):
    control(bout, bout.rivet, bout.petrel)
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="held", name=bout.rivet)
    dice = {"attack": 100, "defense": 1}
    bout.post("attacks", attacker=bout.rivet, move="squeeze", defense="none", dice=dice)
    drop(bout, bout.thug, kind="dead")
    assert credited(bout, "killing") == [[bout.sheets[bout.petrel]]]
    assert "master" not in bout.journal(bout.player)


@pytest.mark.parametrize("kind", ["unconscious", "stunned"])
@pytest.mark.parametrize("side", ["heroes", "foes"])
def test_awards_left_for_later_are_the_same_after_everyone_has_healed(bout, judge, side, kind):
    drop(bout, *((bout.rivet, bout.petrel) if side == "heroes" else (bout.boss,)), kind=kind)
    post(
        bout.judge,
        f"combatants/{bout.rivet if side == 'heroes' else bout.boss}/damage",
        amount=40 if side == "heroes" else 70,
    )
    at_once = lines(bout), lines(bout, "popularity")
    assert (("Defeated Boss", 40, 2) in at_once[0]) is (side == "foes")
    bout.post("finish")
    move_clock(seat=judge, move=Move(1, "weeks"))
    assert (lines(bout), lines(bout, "popularity")) == at_once


def test_awards_left_for_later_outlast_a_change_of_form_and_a_later_death(bout):
    suit = {"name": "Suit", "abilities": {"strength": 75, "endurance": 75}}
    doc = bout.add("Doc", by=bout.player, side="heroes", kind="hero", forms=[suit])
    form = f"characters/{bout.sheets[doc]}/form"
    post(bout.player, form, form=bout.sheet(doc)["forms"][0]["id"])
    post(bout.judge, f"combatants/{doc}/damage", amount=60)
    drop(bout, bout.rivet, bout.petrel, bout.boss)
    at_once = lines(bout), lines(bout, "popularity")
    assert {("Stopped a robbery", 20, 3), ("Defeated Boss", 40, 3)} <= set(at_once[0])
    bout.post("finish")
    post(bout.player, form, form="")
    post(bout.judge, f"characters/{bout.sheets[bout.boss]}/conditions", kind="dead")
    assert (lines(bout), lines(bout, "popularity")) == at_once


def test_heroes_who_all_flee_stop_no_crime_and_are_not_beaten(bout):
    drop(bout, bout.rivet, bout.petrel, kind="fled")
    assert [heroes for *_, heroes in lines(bout)] == [0, 0]


def test_a_finished_fight_does_not_tell_players_that_a_foe_has_healed(bout, judge, player, web):
    post(bout.judge, f"combatants/{bout.boss}/damage", amount=60)
    bout.post("finish")

    def seen():
        rows = web(player).get(f"/{bout.route}/").context["order"].rows
        return bout.player.get(f"/api/v1/{bout.route}/").json()["combatants"], [
            r.word for r in rows
        ]

    before = seen()
    move_clock(seat=judge, move=Move(1, "weeks"))
    assert seen() == before


def test_foes_beaten_too_late_are_arrested_but_the_crime_is_not_stopped(bout, judge, web):
    bout.post("countdowns", name="Fuse", turns=1, task="Cut the wire", decisive=True)
    drop(bout, bout.thug, bout.boss)
    for _ in range(2):
        bout.post("next")
    page = web(judge).get(f"/{bout.route}/")
    assert (page.context["step"], page.context["decided"]) == ("Wrap up", False)
    assert "the danger is not over" in page.text
    bout.post("next")
    assert lines(bout)[:2] == [
        ("Stopped a robbery", 20, 0),
        ("Made an arrest for a robbery", 10, 2),
    ]
    end(bout)
    assert "Victory!" not in web(judge).get(f"/{bout.route}/").text


@pytest.mark.parametrize(
    ("turns", "decisive", "turns_to_it"), [(3, True, False), (2, False, False), (2, True, True)]
)
def test_a_hero_turns_to_a_decisive_countdown_in_its_last_turns(
    bout, judge, turns, decisive, turns_to_it
):
    bout.post("countdowns", name="Fuse", turns=turns, task="Cut the wire", decisive=decisive)
    table = table_for(judge, bout.route.split("/")[1])
    chosen = [
        panel_for(judge, table, [table.fight.fighters[k]]).act.move for k in (bout.rivet, bout.boss)
    ]
    assert [each == SceneMove.TASK for each in chosen] == [turns_to_it, False]
