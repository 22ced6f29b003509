import pytest

from campaigns.journal.undo import undo
from campaigns.services import change_settings, personal_seat
from characters.copying import copy_character
from characters.waiting import waiting_for
from tests.karma.downtime import Books


@pytest.mark.parametrize(
    ("plan", "price"),
    [
        ({"trait": "strength"}, 140),
        ({"trait": "strength", "to": 16}, 690),
        ({"trait": "Flight"}, 1740),
        ({"trait": "resources", "to": 8}, 60 + 70 + 200),
        ({"trait": "sec"}, 10),
        ({"buy": "power", "name": "Body Armor", "number": "Ex"}, 3800),
        ({"buy": "talent", "name": "Climbing"}, 1000),
        ({"buy": "talent", "name": "Climbing", "from_hero": True}, 2000),
        ({"buy": "contact", "name": "Police", "resources": 30}, 800),
    ],
)
def test_the_price_is_shown_first_then_paid_and_can_be_undone(hero, player, plan, price):
    rivet = hero(karma=5000, strength=14, powers={"Flight": 62})
    before = rivet.build
    assert rivet.post("advancements", quote=True, **plan)["price"] == price
    assert (rivet.karma[0], rivet.build) == (5000, before)
    rivet.post("advancements", price=price, **plan)
    assert rivet.karma[0] == 5000 - price
    assert rivet.build != before
    undo(seat=player)
    assert (rivet.karma[0], rivet.build) == (5000, before)


def test_a_student_learns_for_less(hero):
    student = hero(talents=["Student"])
    plan = {"buy": "talent", "name": "Climbing", "quote": True}
    prices = [student.post("advancements", from_hero=h, **plan)["price"] for h in (False, True)]
    assert prices == [800, 1000]


def test_the_advancement_pool_pays_first_and_halves_follow_a_new_rank(hero):
    rivet = hero(karma=600, fighting=15, off=20, def_=6)
    rivet.post("advancement-pool", amount=500)
    rivet.post("advancements", trait="fighting")
    assert rivet.karma == (50, None, 0)
    assert rivet.build["secondaries"] == {"off": 30, "def": 10}


def test_too_little_karma_or_another_price_buys_nothing(hero):
    rivet = hero(karma=150)
    assert "210 Karma. Rivet has 150" in rivet.refused("advancements", trait="reason", to=12)
    assert "now 100" in rivet.refused("advancements", 409, trait="reason", price=90)
    assert (rivet.karma[0], rivet.build["abilities"]["reason"]) == (150, 10)


@pytest.mark.parametrize(("approve", "karma", "reason"), [(True, 50, 11), (False, 150, 10)])
def test_a_campaign_may_make_advancement_wait(hero, api, judge, approve, karma, reason):
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    rivet = hero(karma=150)
    asked = rivet.post("advancements", trait="reason")["request"]
    assert (rivet.karma[0], len(waiting_for(judge))) == (150, 1)
    rivet.by(api(judge)).send("patch", f"advancements/{asked}", approve=approve)
    assert (rivet.karma[0], rivet.build["abilities"]["reason"]) == (karma, reason)
    assert waiting_for(judge) == []


@pytest.fixture
def flier(hero, api, judge):
    def with_stunt(karma):
        rivet = hero(karma=karma, powers={"Flight": 10})
        route = f"stunts/{rivet.post('stunts', power='Flight', name='Whirlwind')['id']}"
        assert "yet to allow" in rivet.refused(f"{route}/attempts")
        rivet.by(api(judge)).send("patch", route, approve=True)
        return rivet, f"{route}/attempts"

    return with_stunt


@pytest.mark.parametrize(("edition", "yellows"), [("core", 2), ("revised", 4), ("case", 4)])
def test_ten_tries_master_a_stunt_by_each_editions_colors(flier, judge, edition, yellows):
    change_settings(seat=judge, edition=edition)
    rivet, attempts = flier(1100)
    before = rivet.build
    tries = [rivet.post(attempts, die=50) for _ in range(10)]
    greens = 9 - yellows
    assert [t["needed"] for t in tries] == ["red"] + ["yellow"] * yellows + ["green"] * greens
    assert sum(t["success"] for t in tries) == greens
    assert "mastered" in rivet.refused(attempts)
    assert (rivet.karma[0], rivet.build) == (100, before)


def test_a_try_takes_100_karma_and_undo_returns_both(flier, judge):
    rivet, attempts = flier(199)
    thrown = rivet.post(attempts, die=50, karma=True)
    assert rivet.post("rolls/karma", roll=thrown["id"], color="red")["success"]
    assert rivet.refused(attempts) == "That takes 100 Karma. Rivet has 51."
    undo(seat=judge)
    assert (rivet.karma[0], rivet.get("stunts")["results"][0]["attempts"]) == (199, 0)


def test_a_hero_who_moves_keeps_savings_and_stunts(flier, api, player):
    rivet, attempts = flier(300)
    rivet.post(attempts)
    rivet.post("advancement-pool", amount=150)
    home = personal_seat(user=player.user)
    copy = copy_character(seat=player, character_id=rivet.id, into=home)
    moved = Books(api(player), copy)
    assert (moved.karma, moved.get("stunts")["results"][0]["attempts"]) == ((50, None, 150), 1)
