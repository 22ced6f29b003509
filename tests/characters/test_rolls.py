import pytest

from campaigns.journal.reading import entries_for
from campaigns.journal.undo import undo
from campaigns.services import change_settings
from characters.rolls.services import RollOrder, roll, rolled_in
from rules.catalogs import QUIRKS
from rules.tries import Try
from tests.factories import CharacterFactory, make_character
from tests.rules.powers.staging import built


@pytest.fixture
def hero(player):
    return make_character(
        player, karma=64, strength=40, off=30, def_=6, powers={"Flight": 20}, talents=["Climbing"]
    )


@pytest.fixture
def throw(api, player, hero):
    def throw(trait="strength", seat=player, on=hero, **body):
        return api(seat).post(f"/api/v1/characters/{on.pk}/rolls/", {"trait": trait, **body})

    return throw


def karma_of(hero):
    hero.karma.refresh_from_db()
    return hero.karma.balance


@pytest.mark.parametrize(
    ("trait", "column"),
    [
        ("strength", "Incredible"),
        ("off", "Remarkable"),
        ("def", "Typical"),
        ("Flight", "Excellent"),
    ],
)
def test_any_ability_half_or_power_rolls_on_its_own_column(throw, trait, column):
    assert throw(trait).json()["column"] == column


def test_a_real_die_is_read_against_the_intensity_after_shifts(throw):
    reply = throw(shift=1, intensity="Am", die=55).json()
    assert (reply["column"], reply["needed"], reply["chance"]) == ("Amazing", "yellow", 45)
    assert (reply["color"], reply["success"]) == ("green", False)


def test_a_typed_double_zero_is_a_hundred(throw):
    assert throw(die="00").json()["die"] == 100


@pytest.mark.parametrize(("intensity", "success"), [("Ty", True), ("Mn", False)])
def test_an_automatic_or_impossible_try_takes_no_die(throw, intensity, success):
    reply = throw(intensity=intensity).json()
    assert (reply["die"], reply["success"]) == (None, success)


def test_only_the_judge_allows_an_impossible_roll(throw, judge):
    assert throw(intensity="Mn", override=True).status_code == 403
    reply = throw(seat=judge, intensity="Mn", override=True, die=91).json()
    assert (reply["needed"], reply["success"]) == ("red", True)


def test_karma_is_staked_before_the_roll_and_spent_after(throw, api, player, hero):
    waiting = throw(intensity="In", karma=True, die=52).json()
    assert waiting["offers"] == [{"color": "yellow", "cost": 10}, {"color": "red", "cost": 39}]
    assert (waiting["success"], karma_of(hero)) == (None, 54)

    url, choice = (
        f"/api/v1/characters/{hero.pk}/rolls/karma/",
        {"roll": waiting["id"], "color": "red"},
    )
    assert api(player).post(url, choice).json()["color"] == "red"
    assert api(player).post(url, choice).status_code == 400
    assert karma_of(hero) == 25


def test_undoing_a_waiting_roll_cancels_it_and_returns_the_stake(throw, judge, hero):
    throw(karma=True, die=52)
    undo(seat=judge)
    hero.refresh_from_db()
    assert (hero.open_roll, karma_of(hero)) == (None, 64)


@pytest.mark.parametrize("trait", ["resources", "popularity", "cash"])
def test_karma_cannot_buy_money_or_fame(throw, hero, trait):
    assert "karma" in throw(trait, karma=True).json()
    assert karma_of(hero) == 64


def test_a_secret_roll_is_the_judges_alone(throw, judge, player):
    assert throw(secret=True).status_code == 403
    before = entries_for(player).count()
    assert throw(seat=judge, secret=True).status_code == 200
    assert entries_for(player).count() == before


def test_a_talent_counts_when_the_player_says_it_applies(throw, hero, web, player):
    assert "+2 CS Climbing" in web(player).get(f"/characters/{hero.pk}/roll/agility/").text
    edge = f"{hero.build['talents'][0]['id']}.0"
    assert throw("agility", edges=[edge]).json()["column"] == "Remarkable"
    assert throw("reason", edges=[edge]).status_code == 400


@pytest.mark.parametrize(
    ("edition", "training", "column"),
    [
        ("core", "lacking", "Poor"),
        ("core", "similar", "Typical"),
        ("case", "lacking", "Typical"),
        ("case", "similar", "Good"),
    ],
)
def test_lacking_the_talent_costs_what_the_edition_says(throw, judge, edition, training, column):
    change_settings(seat=judge, edition=edition)
    assert throw("reason", training=training).json()["column"] == column


def test_a_buddy_within_one_rank_adds_a_column(throw, judge):
    near, far = (make_character(judge, strength=strength) for strength in (30, 20))
    assert throw(buddy=near.pk).json()["column"] == "Amazing"
    assert "buddy" in throw(buddy=far.pk).json()


@pytest.mark.parametrize(
    ("field", "value"), [("die", 101), ("die", 0), ("intensity", "Splendid"), ("trait", "luck")]
)
def test_bad_input_names_its_field_and_changes_nothing(throw, judge, field, value):
    before = entries_for(judge).count()
    reply = throw(**{field: value})
    assert (reply.status_code, list(reply.json())) == (400, [field])
    assert entries_for(judge).count() == before


def test_a_luck_quirk_falls_on_every_tenth_roll_from_the_sheet(player):
    hero = CharacterFactory(seat=player, build=built(quirks=(QUIRKS["Lucky"].item(),)))
    order = RollOrder(attempt=Try(trait="reason"), die=19)
    entries = [roll(seat=player, character_id=hero.pk, order=order) for _ in range(11)]
    assert [rolled_in(entry).roll.total for entry in entries] == [*[19] * 9, 91, 19]


def test_a_roll_can_need_a_color(throw):
    # On the Good column, 60 is green.
    assert throw("reason", die=60).json()["success"] is True
    reply = throw("reason", die=60, need="yellow").json()
    assert (reply["needed"], reply["success"]) == ("yellow", False)
