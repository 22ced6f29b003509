import pytest

from campaigns.journal.undo import undo
from characters.models import Character
from tests.combat.fights import GOOD, Bout, post
from tests.factories import make_character
from tests.karma.downtime import Books


@pytest.mark.parametrize(
    ("body", "each"),
    [
        ({"deed": "stop_violent"}, 15),
        ({"deed": "arrest_global_conspiracy"}, 12),
        ({"deed": "commit_theft"}, -10),
        ({"deed": "permit_national_conspiracy", "each": True}, -20),
        ({"deed": "rescue", "count": 7}, 50),
        ({"deed": "damage", "count": 3}, -7),
        ({"deed": "public_defeat"}, -40),
        ({"deed": "stop_violent", "amount": 50}, 25),
        ({"amount": 45}, 22),
    ],
)
def test_a_team_of_two_shares_by_the_table_rounded_down(hero, award, body, each):
    team = [hero(name, karma=100) for name in ("Rivet", "Petrel")]
    award(**body)
    assert [member.karma[0] for member in team] == [100 + each] * 2


def test_an_award_goes_to_those_who_are_here_and_is_undone_in_one_step(hero, award, judge):
    team = [hero(name, karma=0) for name in "ABC"]
    Character.objects.filter(pk=team[2].id).update(here_tonight=False)
    award(amount=60)
    assert [member.karma[0] for member in team] == [30, 30, 0]
    undo(seat=judge)
    assert [member.karma[0] for member in team] == [0, 0, 0]


@pytest.mark.parametrize(
    ("deed", "left"),
    [("commit_robbery", 140), ("rescue", 80), ("killing", 160), ("public_defeat", 60)],
)
def test_a_villain_earns_for_villainy_and_loses_for_heroism(hero, award, api, judge, deed, left):
    villain = hero(karma=100)
    villain.by(api(judge)).send("patch", "standing", villain=True)
    award(deed=deed)
    assert villain.karma[0] == left


def test_the_ledger_gives_reasons_and_sums_to_the_balance(hero, award):
    rivet = hero(karma=30)
    award(deed="stop_theft")
    award(amount=-100, reason="Fled")
    lines = [(e["reason"], e["amount"], e["balance"]) for e in rivet.get("ledger")["results"]]
    assert lines == [("Fled", -40, 0), ("Stopped a theft", 10, 40), ("Starting Karma", 30, 30)]
    assert rivet.get("ledger", limit=1)["results"][0]["balance"] == rivet.karma[0] == 0


def test_players_learn_nothing_of_a_hidden_npcs_share(hero, award, api, judge, player):
    lurker = make_character(judge, "Lurker", kind="npc", unique=True)
    award(amount=20, characters=[hero().id, lurker.pk])
    journal = api(player).get(f"/api/v1/campaigns/{judge.campaign.pk}/journal/").content.decode()
    assert "Rivet +10" in journal
    assert "Lurker" not in journal


@pytest.fixture
def bout(api, judge, player):
    return Bout(api(judge), api(player), judge.campaign.pk)


def proposed(bout):
    return bout.judge.get(f"/api/v1/{bout.route}/awards/").json()["awards"]


def test_a_fight_proposes_victories_and_defeats_to_edit_and_confirm_once(bout):
    brute = bout.add("Brute", abilities=GOOD | {"strength": 30})
    bout.add("Untouched", abilities=GOOD | {"strength": 50})
    bout.start(first=bout.rivet)
    for fallen in (brute, bout.thug, bout.rivet):
        post(bout.judge, f"combatants/{fallen}/conditions", kind="unconscious")
    bout.post("awards", awards=[], expect=400)
    bout.post("finish")
    victory, defeat = proposed(bout)
    assert (victory["reason"], victory["amount"], defeat["amount"]) == ("Defeated Brute", 30, -40)
    rivet = Books(bout.player, bout.sheets[bout.rivet])
    bout.post("awards", awards=[victory, defeat | {"amount": -20}])
    assert rivet.karma[0] == 30 + 30 - 20
    bout.post("awards", awards=[victory], expect=400)
    bout.undo()
    assert (rivet.karma[0], len(proposed(bout))) == (30, 2)


def test_the_line_for_a_hidden_foe_starts_with_nobody_ticked(bout, judge, web):
    strong = GOOD | {"strength": 30}
    foes = [bout.add("Brute", abilities=strong), bout.add("Lurker", abilities=strong, hidden=True)]
    bout.start(first=bout.rivet)
    for foe in foes:
        post(bout.judge, f"combatants/{foe}/conditions", kind="unconscious")
    bout.post("finish")
    page = web(judge).get(f"/{bout.route}/awards/")
    ticked = {
        line["reason"].value(): len(line["characters"].value()) for line in page.context["lines"]
    }
    assert ticked == {"Defeated Brute": 1, "Defeated a foe": 0, "": 1}
    assert "Players cannot see Lurker" in page.text


def test_a_knockout_counts_though_it_wears_off_when_the_fight_ends(bout):
    brute = bout.add("Brute", abilities=GOOD | {"strength": 30})
    bout.start(first=bout.rivet)
    blow = {"type": "En", "damage": 60, "defense": "none"}
    dice = {"attack": 60, "zero_health": 90, "out_for": 5}
    bout.attack(target=brute, dice=dice, **blow)
    bout.attack_rivet(dice=dice, **blow)
    bout.post("finish")
    assert bout.conditions(brute) == bout.conditions(bout.rivet) == set()
    assert [award["amount"] for award in proposed(bout)] == [30, -40]


def test_a_killing_in_a_fight_is_laid_on_whoever_struck_last(bout):
    bout.start(first=bout.rivet)
    bout.attack(defense="none", dice={"attack": 60})
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="dead")
    bout.post("finish")
    (killing,) = proposed(bout)
    assert (killing["deed"], killing["characters"]) == ("killing", [bout.sheets[bout.rivet]])
    bout.post("awards", awards=[killing])
    assert bout.sheet(bout.rivet)["karma"] == 0
