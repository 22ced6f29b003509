from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import karma
from rules.dice import Dice, parse_die
from rules.editions import CORE, EDITIONS
from rules.errors import RuleError
from rules.feats import Need, Override, Shift, buddy_shift, prepare
from rules.rank_tables import POUNDS_IN_A_TON, weight_intensity
from rules.ranks import LADDER, Rank
from rules.table import Color, color_of

CASE, REVISED = EDITIONS["case"], EDITIONS["revised"]

feats = st.builds(
    prepare,
    st.sampled_from(Rank),
    st.lists(st.builds(Shift, st.integers(-6, 6)), max_size=3),
    intensity=st.none() | st.sampled_from(LADDER),
    override=st.none() | st.just(Override()),
    edition=st.sampled_from(list(EDITIONS.values())),
)


def lifting(strength, pounds, *shifts):
    return prepare(strength, shifts, intensity=weight_intensity(pounds)).need


def test_a_left_hook_rolling_42_lands_from_excellent_upward():
    assert [rank for rank in LADDER if prepare(rank).roll(42).success] == [
        rank for rank in LADDER if rank >= Rank.EXCELLENT
    ]


def test_a_buddy_turns_lifting_800_pounds_from_red_to_yellow():
    assert lifting(Rank.GOOD, 800) is Need.RED
    assert lifting(Rank.GOOD, 800, buddy_shift(Rank.GOOD, Rank.GOOD)) is Need.YELLOW


def test_a_buddy_must_be_within_one_rank():
    assert buddy_shift(Rank.GOOD, Rank.TYPICAL).columns == 1
    with pytest.raises(RuleError):
        buddy_shift(Rank.GOOD, Rank.REMARKABLE)


@pytest.mark.parametrize(
    ("strength", "pounds", "need"),
    [
        (Rank.REMARKABLE, 400, Need.GREEN),
        (Rank.REMARKABLE, 800, Need.GREEN),
        (Rank.REMARKABLE, POUNDS_IN_A_TON + 1, Need.RED),
        (Rank.AMAZING, 50 * POUNDS_IN_A_TON, Need.YELLOW),
        (Rank.AMAZING, 200 * POUNDS_IN_A_TON, Need.IMPOSSIBLE),
        (Rank.UNEARTHLY, 800, Need.AUTOMATIC),
    ],
)
def test_the_books_lifting_examples(strength, pounds, need):
    assert lifting(strength, pounds) is need


def test_the_books_examples_of_alien_technology():
    assert prepare(Rank.TYPICAL, intensity=Rank.INCREDIBLE).need is Need.IMPOSSIBLE
    assert prepare(Rank.AMAZING, intensity=Rank.AMAZING).need is Need.YELLOW


def test_the_need_follows_the_distance_to_the_intensity():
    needs = [prepare(Rank.REMARKABLE, intensity=rank).need for rank in LADDER[2:9]]
    assert needs == ["automatic", "green", "green", "green", "yellow", "red", "impossible"]


def test_shifts_are_added_up_before_the_column_moves():
    assert prepare(Rank.FEEBLE, [Shift(-4), Shift(5)]).column is Rank.POOR


@pytest.mark.parametrize(
    ("rank", "green"), [(Rank.SHIFT_A, 71), (Rank.SHIFT_B, 76), (Rank.SHIFT_C, 81)]
)
def test_the_lettered_shifts_have_their_own_columns(rank, green):
    colors = [color_of(rank, die) for die in (green - 1, green, 97, 98, 99, 100)]
    assert colors == ["white", "green", "green", "yellow", "yellow", "red"]


@pytest.mark.parametrize("edition", [CORE, REVISED], ids=["core", "revised"])
def test_the_judge_may_call_for_a_roll_anyway(edition):
    def overridden(rank, intensity):
        return prepare(rank, intensity=intensity, override=Override(), edition=edition)

    long_shot = overridden(Rank.GOOD, Rank.AMAZING)
    assert (long_shot.need, long_shot.chance()) == (Need.RED, 3)
    sure_thing = overridden(Rank.AMAZING, Rank.GOOD)
    assert (sure_thing.need, sure_thing.chance()) == (Need.GREEN, 75)
    assert not overridden(Rank.GOOD, Rank.GOOD).overridden


def test_case_moves_the_die_by_the_difference():
    long_shot = prepare(Rank.GOOD, intensity=Rank.REMARKABLE, override=Override(), edition=CASE)
    assert long_shot.total(99) == 79
    assert long_shot.total(99, karma=30) == 100
    assert long_shot.roll(100).success
    sure_thing = prepare(Rank.EXCELLENT, intensity=Rank.FEEBLE, override=Override(), edition=CASE)
    assert [sure_thing.roll(die).success for die in (22, 23)] == [False, True]


def test_only_core_makes_karma_dearer_on_an_impossible_roll():
    def long_shot(rate, edition=CORE):
        return prepare(Rank.GOOD, intensity=Rank.AMAZING, override=Override(rate), edition=edition)

    assert karma.price_of(Color.RED, karma.offers(long_shot(3), 78, 100)) == 60
    with pytest.raises(RuleError):
        karma.check_declaration(long_shot(0), 100)
    with pytest.raises(RuleError):
        long_shot(2, REVISED)


def test_karma_buys_a_color_at_a_point_each_and_never_less_than_ten():
    offers = karma.offers(prepare(Rank.GOOD), 40, balance=40)
    assert [(offer.color, offer.cost) for offer in offers] == [("green", 10), ("yellow", 36)]
    with pytest.raises(RuleError):
        karma.price_of(Color.RED, offers)
    with pytest.raises(RuleError):
        karma.check_declaration(prepare(Rank.GOOD), 9)


def test_a_better_rank_or_a_higher_die_never_gives_a_worse_color():
    grid = [[color_of(rank, die).level for die in range(1, 101)] for rank in Rank]
    for line in (*grid, *zip(*grid, strict=True)):
        assert all(earlier <= later for earlier, later in pairwise(line))


@given(feats)
def test_the_odds_equal_a_count_over_100_rolls(feat):
    rolls = [feat.roll(die) for die in range(1, 101)]
    assert Counter(feat.odds()) == Counter(roll.color for roll in rolls)
    assert feat.chance() == sum(roll.success for roll in rolls)
    assert all(low.color.level <= high.color.level for low, high in pairwise(rolls))


@given(feats, st.integers(1, 100), st.integers(10, 300))
def test_each_karma_offer_is_the_least_that_buys_its_color(feat, die, balance):
    for offer in karma.offers(feat, die, balance):
        assert karma.STAKE <= offer.cost <= balance
        assert feat.roll(die, offer.cost).color is offer.color
        if offer.cost > karma.STAKE:
            assert feat.roll(die, offer.cost - 1).color.level < offer.color.level


def test_a_real_die_is_used_once_and_checked():
    dice = Dice(Random(1), {"attack": 100, "check": 11})
    assert dice.d100("attack") == 100
    assert dice.d100("attack") == Random(1).randint(1, 100)
    with pytest.raises(RuleError):
        dice.d10("check")


def test_the_zero_face_of_a_die_is_its_highest():
    assert [parse_die("00"), parse_die("07"), parse_die("0", 10)] == [100, 7, 10]
    for text in ("0", "101", "-1", "four", "²"):
        with pytest.raises(RuleError):
            parse_die(text)
