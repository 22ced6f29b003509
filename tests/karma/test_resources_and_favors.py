import pytest
from msgspec.structs import replace

from campaigns.journal.undo import undo
from campaigns.services import change_settings
from characters.resources.selectors import falling_due
from characters.services import create_character, set_visibility
from characters.waiting import waiting_for
from rules.build import Contact, Identity
from rules.loans import DAY
from tests.factories import make_build
from tests.karma.downtime import Books, pass_days


def gear(buyer):
    return [(item["name"], item.get("quantity", 1)) for item in buyer.build["gear"]]


def test_a_catalog_purchase_brings_its_price_and_mechanics_and_can_be_undone(hero, judge):
    rivet = hero()
    assert rivet.post("purchases", name="pistol", die=90)["needed"] == "yellow"
    assert rivet.build["gear"][0]["mechanics"][0]["damage"] == 6
    undo(seat=judge)
    assert (gear(rivet), rivet.get("resources")["roll_returns_at"]) == ([], None)


def test_a_failed_roll_uses_the_week_but_an_automatic_purchase_is_free(hero, judge):
    rivet = hero(cash=20)
    assert rivet.post("purchases", name="Boat", price="Gd", die=1)["success"] is False
    for _ in range(2):
        assert rivet.post("purchases", name="Lunch", price="Fe")["needed"] == "automatic"
    assert gear(rivet) == [("Lunch", 2)]
    assert falling_due(judge, 7 * DAY - 1) == []
    assert falling_due(judge, 7 * DAY) == ["Rivet’s weekly Resources roll comes back."]
    pass_days(judge, 6)
    assert rivet.refused("purchases", name="Boat", price="Gd") == (
        "Rivet has used this week’s Resources roll. It comes back in 1 day."
    )
    pass_days(judge, 1)
    assert rivet.post("purchases", name="Boat", price="Gd", die=99)["success"]


def test_a_price_above_resources_takes_a_buddy_or_a_loan(hero):
    rivet, petrel = hero(), hero("Petrel")
    assert "loan or a buddy" in rivet.refused("purchases", name="Boat", price="Gd")
    assert "one rank above" in rivet.refused("purchases", name="Boat", price="Ex", loan=True)
    rivet.refused("purchases", 403, name="Boat", price="Ex", loan=True, override=True)
    shared = rivet.post("purchases", name="Boat", price="Gd", buddy=petrel.id, die=80)
    assert (shared["needed"], shared["success"]) == ("yellow", True)
    assert rivet.get("resources")["loans"] == []


@pytest.mark.parametrize(
    ("edition", "cash", "price", "months"),
    [
        *((edition, 6, "Gd", n) for edition, n in [("core", 4), ("revised", 4), ("case", 10)]),
        *((edition, 75, "Un", n) for edition, n in [("core", 10), ("revised", 10), ("case", 100)]),
    ],
)
def test_a_loan_needs_red_and_lasts_by_edition(hero, judge, edition, cash, price, months):
    change_settings(seat=judge, edition=edition)
    rivet = hero(cash=cash)
    assert rivet.post("purchases", name="Boat", price=price, loan=True, die=100)["needed"] == "red"
    assert rivet.get("resources")["loans"][0]["months"] == months


@pytest.mark.parametrize(("edition", "bought"), [("core", 1), ("revised", 1), ("case", 0)])
def test_a_larger_loan_is_the_judges_call_and_moves_cases_die(hero, api, judge, edition, bought):
    change_settings(seat=judge, edition=edition)
    rivet = hero().by(api(judge))
    rivet.post("purchases", name="Jet", price="Rm", loan=True, override=True, die=99)
    assert len(gear(rivet)) == bought


def test_payments_fall_due_monthly_and_a_missed_one_is_flagged_and_owed(hero, api, judge):
    rivet = hero()
    rivet.post("purchases", name="Boat", price="Gd", loan=True, die=100)
    route = f"loans/{rivet.get('resources')['loans'][0]['id']}"
    assert "in 30 days" in rivet.refused(f"{route}/payments")
    assert falling_due(judge, 65 * DAY)[-1] == "Rivet has 2 loan payments falling due for Boat."
    pass_days(judge, 400)
    assert waiting_for(judge)[0][0] == "Rivet has 4 loan payments due for Boat."
    paid = [rivet.post(f"{route}/payments", die=die)["success"] for die in (60, 5, 60, 60, 60)]
    assert paid == [True, False, True, True, True]
    assert rivet.refused(f"{route}/payments") == "Nothing more is owed."
    assert rivet.get("resources")["roll_returns_at"] is None
    assert [text for text, _ in waiting_for(judge)] == ["Rivet missed a payment on Boat."]
    rivet.by(api(judge)).send("patch", route)
    assert waiting_for(judge) == []


@pytest.fixture
def asker(api, player):
    nurse = Contact(id="n", name="Medicine", person="Ada", knows=Identity.CIVILIAN)
    build = replace(make_build(pri=20, sec=4), contacts=(nurse,))
    return Books(api(player), create_character(seat=player, name="Rivet", build=build))


@pytest.mark.parametrize(
    ("favor", "column", "needed"),
    [
        ({"disposition": "friendly"}, "Excellent", "green"),
        ({}, "Excellent", "yellow"),
        ({"disposition": "unfriendly", "identity": "civilian"}, "Poor", "red"),
        ({"opposite": True}, "Excellent", "red"),
        ({"contact": "n", "identity": "civilian", "opposite": True}, "Poor", "green"),
        ({"contact": "n"}, "Excellent", "yellow"),
        ({"modifiers": ["great_gain", "some_gain", "like_minded"]}, "Unearthly", "yellow"),
        ({"modifiers": ["some_gain", "good_value", "endangered"]}, "Poor", "yellow"),
        ({"modifiers": ["high_value"]}, "Typical", "yellow"),
    ],
)
def test_a_favor_follows_identity_disposition_and_table_4(asker, favor, column, needed):
    reply = asker.post("favors", **favor)
    assert (reply["column"], reply["needed"]) == (column, needed)


def test_an_npcs_opposite_popularity_counts_once_their_sheet_is_open(asker, judge):
    npc = create_character(seat=judge, name="Crook", kind="npc", build=make_build(pri=-10))
    asker.refused("favors", npc=npc.pk)
    for visibility, needed in [("known", "yellow"), ("shown", "red")]:
        set_visibility(seat=judge, character_id=npc.pk, visibility=visibility)
        assert asker.post("favors", npc=npc.pk)["needed"] == needed


@pytest.mark.parametrize("edition", ["core", "revised", "case"])
def test_only_the_later_editions_let_the_judge_allow_asking_a_hostile(asker, api, judge, edition):
    change_settings(seat=judge, edition=edition)
    plain = asker.post("favors", disposition="hostile", die=100)
    assert (plain["needed"], plain["success"]) == ("impossible", False)
    allowed = {"disposition": "hostile", "override": True}
    asker.refused("favors", 403, **allowed)
    if edition == "core":
        assert "no roll sways" in asker.by(api(judge)).refused("favors", **allowed)
    else:
        assert asker.by(api(judge)).post("favors", **allowed)["needed"] == "red"
