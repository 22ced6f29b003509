import pytest

from rules.advancement import Raised, cost_to_raise
from rules.build import Conditional
from rules.descriptions import ability_text, score_text
from rules.editions import CORE, EDITIONS
from rules.errors import RuleError
from rules.loans import Loan, loan_for
from rules.rank_tables import material_strength, weight_text
from rules.ranks import LADDER, Rank
from rules.stats import Stat
from rules.stunts import stunt_need
from tests.rules.builds import build_with

REVISED, CASE = EDITIONS["revised"], EDITIONS["case"]


def in_each(answer):
    return [answer(edition) for edition in (CORE, REVISED, CASE)]


def test_each_edition_has_its_own_words():
    assert in_each(lambda edition: edition.roll_name) == ["FEAT", "FEAT", "ACTION"]
    assert in_each(lambda edition: edition.short_name(Stat.LOWER)) == [
        "Str (lwr)",
        "Str (vgr)",
        "Str (vgr)",
    ]
    assert in_each(lambda edition: edition.band(Rank.SHIFT_X)) == [None, "Godlike", "Cosmic"]


def test_the_sixteen_basic_ranks_fall_into_four_bands():
    assert [REVISED.band(rank) for rank in LADDER] == [
        None,
        *["Human"] * 5,
        *["Super Human"] * 5,
        *["Godlike"] * 3,
        *["Abstract"] * 3,
        None,
    ]


def test_only_core_has_the_lettered_shifts():
    CORE.check_column(Rank.SHIFT_A)
    with pytest.raises(RuleError):
        CASE.check_column(Rank.SHIFT_A)


def test_rank_conditionals_are_written_in_the_editions_notation():
    assert in_each(lambda edition: score_text(20, Conditional.HYPEREXHAUSTIVE, edition)) == [
        "Hypex-Ex (20)",
        "HE-Ex (20)",
        "HE-Ex (20)",
    ]
    build = build_with(each=20, hyperkinetic={Stat.STRENGTH: "anger"})
    assert (
        in_each(lambda edition: ability_text(build, Stat.STRENGTH, edition)) == ["HK-Ex (20)"] * 3
    )
    assert ability_text(build, Stat.AGILITY) == "Ex (20)"


@pytest.mark.parametrize(
    ("key", "yellow", "green"), [("core", 2, 7), ("revised", 4, 5), ("case", 4, 5)]
)
def test_a_stunt_is_mastered_after_ten_attempts(key, yellow, green):
    needs = [stunt_need(attempt, EDITIONS[key]) for attempt in range(1, 12)]
    assert needs == ["red", *["yellow"] * yellow, *["green"] * green, "automatic"]


def test_the_books_loan_examples():
    assert in_each(lambda edition: loan_for(Rank.GOOD, edition).months) == [4, 4, 10]
    assert in_each(lambda edition: loan_for(Rank.UNEARTHLY, edition).months) == [10, 10, 100]
    assert loan_for(Rank.FEEBLE) == Loan(1, Rank.SHIFT_0)


def test_running_speed_follows_the_editions_own_table():
    ranks = LADDER[:9]
    assert [CORE.running_speed(rank) for rank in ranks] == [0, 0.5, 1, 2, 2, 2, 3, 3, 3]
    assert [CASE.running_speed(rank) for rank in ranks] == [0, 0.5, 1, 1.5, 1.5, 1.5, 2, 3, 3]


def test_two_feet_of_granite_are_unearthly_and_an_inch_of_asphalt_is_typical():
    assert material_strength(Rank.AMAZING, 24) is Rank.UNEARTHLY
    assert material_strength(Rank.GOOD, 1) is Rank.TYPICAL
    shifts = [material_strength(Rank.GOOD, inches) - Rank.GOOD for inches in (1.9, 2, 12, 13, 23.9)]
    assert shifts == [-1, 0, 0, 1, 1]


def test_weights_follow_table_2():
    assert "; ".join(weight_text(rank) for rank in LADDER[1:-1]) == (
        "50 lb; 100 lb; 200 lb; 400 lb; 800 lb; 1 ton; 10 tons; 50 tons; 75 tons; 100 tons; "
        "150 tons; 200 tons; 500 tons; 1,000 tons; 3,000 tons; 5,000 tons"
    )


@pytest.mark.parametrize(
    ("kind", "start", "end", "karma"),
    [
        (Raised.ABILITY, 14, 15, 140),
        (Raised.ABILITY, 15, 16, 550),
        (Raised.ABILITY, 15, 15, 0),
        (Raised.POWER, 62, 63, 1740),
        (Raised.RESOURCES, 4, 8, 40 + 200 + 50 + 60 + 70 + 200),
        (Raised.POPULARITY, 15, 16, 150),
        (Raised.POPULARITY, -10, -8, 20),
    ],
)
def test_raising_a_score_costs_each_step_and_more_for_a_new_rank(kind, start, end, karma):
    assert cost_to_raise(kind, start, end) == karma
