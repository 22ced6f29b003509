import msgspec
import pytest

from rules.build import Form, dump_build, halves_following, load_build, split
from rules.catalogs import POWERS, QUIRKS, TALENTS
from rules.errors import RuleError
from rules.mechanics import Total
from rules.profile import compile_profile
from rules.ranks import LADDER, Rank
from rules.stats import ABILITIES, Stat
from rules.totals import total_of
from tests.rules.builds import build_with


def totals(build):
    return [total_of(build, total).value for total in Total]


def test_health_and_karma_add_up_the_numbers_as_typed():
    build = build_with(
        fighting=21, agility=30, strength=40, endurance=8, reason=20, intuition=6, psyche=11
    )
    assert total_of(build, Total.HEALTH).value == 99
    assert total_of(build, Total.KARMA).value == 37


def test_good_endurance_gives_22_negative_health():
    assert compile_profile(build_with(each=50, endurance=10)).negative_health == 2 + 4 + 6 + 10


def test_negative_and_mental_health_climb_the_standard_numbers():
    sums = [2, 6, 12, 22, 42, 72, 112, 162, 237, 337]
    for rank, expected in zip(LADDER[1:11], sums, strict=True):
        lowest = rank.numbers.start
        assert compile_profile(build_with(endurance=lowest)).negative_health == expected
        assert compile_profile(build_with(psyche=lowest)).mental_health == expected


def test_splits_and_hyperkinetic_marks_change_no_total():
    changed = build_with(halves={"res": 30, "sta": 4}, hyperkinetic={Stat.STRENGTH: "anger"})
    assert totals(changed) == totals(build_with())


@pytest.mark.parametrize(
    ("quirk", "total", "value"),
    [
        ("Hardiness", Total.HEALTH, 48),
        ("Delicate Health", Total.HEALTH, 32),
        ("Karmic Shell", Total.KARMA, 36),
        ("Karma Deficiency", Total.KARMA, 24),
        ("Sturdiness", Total.NEGATIVE_HEALTH, 42),
        ("Pushover", Total.MENTAL_HEALTH, 12),
    ],
)
def test_a_quirk_changes_a_total_and_is_named_in_it(quirk, total, value):
    found = total_of(build_with(quirks=(QUIRKS[quirk].item(),)), total)
    assert (found.value, found.parts[-1].source) == (value, quirk)


def test_a_split_trades_ranks_and_an_unsplit_half_equals_its_primary():
    build = build_with(fighting=21, agility=21, halves=split(Stat.FIGHTING, 21, 1))
    assert [build.score(half) for half in (Stat.OFFENSE, Stat.DEFENSE, Stat.BALANCE)] == [
        30,
        10,
        21,
    ]
    assert (build.is_split(Stat.FIGHTING), build.is_split(Stat.AGILITY)) == (True, False)


def test_halves_follow_their_primary_into_a_new_rank():
    before = build_with(fighting=20, halves={"off": 30, "def": 10})
    after = build_with(fighting=26, halves={"off": 30, "def": 10})
    assert halves_following(before, after).secondaries == {Stat.OFFENSE: 40, Stat.DEFENSE: 20}


def test_negative_popularity_is_rolled_on_its_size():
    build = build_with(popularity=-20, halves={"sec": 4})
    assert build.rank(Stat.PRIMARY_IDENTITY) is Rank.EXCELLENT
    assert build.rank(Stat.SECONDARY_IDENTITY) is Rank.POOR


def test_initiative_follows_table_11_and_dodges_table_12():
    profiles = [compile_profile(build_with(each=rank.standard)) for rank in LADDER[:-1]]
    assert [profile.initiative for profile in profiles] == [-1, -1, 0, 0, *range(1, 11), 15, 20, 25]
    assert [profile.free_dodges for profile in profiles[5:14]] == [1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert compile_profile(build_with(talents=(TALENTS["Martial Arts E"].item(),))).initiative == 2


def test_a_form_brings_its_own_abilities_halves_and_powers():
    armor, senses = POWERS["Body Armor"].item(number=30), POWERS["Infravision"].item(number=10)
    suit = Form(name="Suit", abilities={Stat.STRENGTH: 40}, powers=(armor,))
    build = build_with(halves={"upr": 6, "lwr": 20, "off": 20}, powers=(senses,), forms=(suit,))
    suited = build.in_form(suit.id)
    assert [suited.score(stat) for stat in (Stat.UPPER, Stat.OFFENSE, Stat.REASON)] == [40, 20, 10]
    assert suited.powers == (armor,)
    assert build.in_form("") is build.in_form("removed") is build
    layered = build_with(
        powers=(senses,), forms=(msgspec.structs.replace(suit, keeps_powers=True),)
    )
    assert layered.in_form(suit.id).powers == (senses, armor)
    assert load_build(dump_build(build)) == build


def test_an_old_document_opens_and_a_newer_one_is_refused():
    assert load_build({"abilities": dict.fromkeys(ABILITIES, 10)}) == build_with()
    with pytest.raises(RuleError):
        load_build(dump_build(build_with()) | {"version": 99})
