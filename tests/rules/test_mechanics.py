import pytest

from rules.catalogs import GEAR, POWERS, QUIRKS, TALENTS
from rules.descriptions import describe_item, range_text
from rules.feats import Shift
from rules.mechanics import Mode, Tag
from rules.movement import speed_of
from rules.profile import compile_profile
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.builds import build_with


def trained(*names, **fields):
    return compile_profile(build_with(talents=tuple(TALENTS[n].item() for n in names), **fields))


def powered(name, number, **fields):
    return compile_profile(build_with(powers=(POWERS[name].item(number=number),), **fields))


def columns(profile, stat, *tags, using=""):
    return sum(shift.columns for shift in profile.shifts_for(stat, frozenset(tags), using))


def attack_columns(profile):
    return {
        weapon.name: columns(profile, weapon.form.row.rolled_on, *weapon.tags, using=weapon.name)
        for weapon in profile.weapons
    }


def test_a_talent_helps_only_with_its_own_weapons():
    gear = (GEAR["Knife"].item(), GEAR["Handgun"].item(), GEAR["Laser Pistol"].item())
    profile = trained("Guns", "Thrown Weapons", "Thrown Objects", "Martial Arts B", gear=gear)
    assert attack_columns(profile) == {
        "Punch": 1,
        "Knife": 0,
        "Knife (edged throw)": 2,
        "Handgun": 1,
        "Laser Pistol": 0,
    }


def test_a_specialist_is_better_with_the_one_weapon():
    talent = TALENTS["Weapons Specialist"].item(specialty="sword")
    gear = (GEAR["Sword"].item(), GEAR["Axe"].item())
    profile = compile_profile(build_with(talents=(talent,), gear=gear))
    assert attack_columns(profile) == {"Punch": 0, "Sword": 2, "Axe": 0}


def test_power_skill_helps_with_its_one_power_and_nothing_else():
    powers = tuple(POWERS[name].item(number=30) for name in ("Claws", "Force Blast"))
    talents = (TALENTS["Power Skill"].item(specialty="Claws"), TALENTS["Power Skill"].item())
    profile = compile_profile(build_with(powers=powers, talents=talents))
    assert attack_columns(profile) == {"Punch": 0, "Claws": 1, "Force Blast": 0}
    assert columns(profile, Stat.BALANCE, Tag.DODGE) == 0
    assert not any(edge.fits(Stat.REASON) for edge in profile.edges)


def test_a_talent_counts_once_however_many_of_its_conditions_hold():
    tags = (Tag.ATTACK, Tag.UNARMED, Tag.TARGET_HELD, Tag.TARGET_SURPRISED)
    assert columns(trained("Martial Arts F"), Stat.OFFENSE, *tags) == 1


def test_a_shift_that_needs_judgment_is_never_applied_unasked():
    assert columns(trained("Aerial Combat"), Stat.OFFENSE, Tag.ATTACK) == 0


def test_a_further_level_deepens_a_bonus_or_a_penalty():
    build = build_with(
        talents=(TALENTS["Wrestling"].item(level=2),),
        quirks=(QUIRKS["Mental Allergy"].item(level=2),),
    )
    profile = compile_profile(build)
    assert columns(profile, Stat.STRENGTH, Tag.GRAPPLE) == 3
    assert columns(profile, Stat.WILLPOWER, Tag.RESIST, Tag.MENTAL) == -2


def test_martial_arts_a_shifts_the_targets_slam_and_stun_checks():
    profile, punch = trained("Martial Arts A"), frozenset({Tag.UNARMED})
    assert profile.shifts_on_target(Tag.STUN_CHECK, punch) == [Shift(-1, "Martial Arts A")]
    assert profile.shifts_on_target(Tag.KILL_CHECK, punch) == []
    assert profile.shifts_on_target(Tag.SLAM_CHECK, frozenset({Tag.GUN})) == []


def test_a_psi_screen_stands_in_for_psyche_and_always_beats_it():
    probed = frozenset({Tag.RESIST, Tag.MENTAL})
    strong, weak = powered("Psi-Screen", 50), powered("Psi-Screen", 2)
    assert strong.rank_for(Stat.WILLPOWER, probed) == (Rank.AMAZING, "Psi-Screen")
    assert weak.rank_for(Stat.WILLPOWER, probed) == (Rank.EXCELLENT, "Psi-Screen")
    assert strong.rank_for(Stat.WILLPOWER, frozenset()) == (Rank.GOOD, "")
    assert strong.rank_for(Stat.RESISTANCE, probed) == (Rank.GOOD, "")


def test_combat_sense_is_used_only_where_it_is_better():
    profile, dodging = powered("Combat Sense", 30, agility=50), frozenset({Tag.DODGE})
    assert profile.rank_for(Stat.DEFENSE, dodging) == (Rank.REMARKABLE, "Combat Sense")
    assert profile.rank_for(Stat.BALANCE, dodging) == (Rank.AMAZING, "")


def test_afflictions_take_their_intensity_and_reach_from_their_item():
    (psionic,) = powered("Psionic Attack", 30).afflictions
    assert (psionic.intensity, psionic.range, psionic.form) == (Rank.REMARKABLE, 8, None)
    assert psionic.resist_tags == {Tag.RESIST, Tag.MENTAL}
    assert columns(trained("Psychic Combat"), Stat.PSYCHE, *psionic.attack_tags) == 1
    assert powered("Paralyzing Touch", 30).afflictions[0].range == 0
    (gas,) = trained(gear=(GEAR["Tear Gas"].item(),)).kit.uses
    assert (gas.rank, gas.range) == (Rank.TYPICAL, 2)


def test_regeneration_and_rapid_healing_speed_recovery():
    assert powered("Regeneration", 30).regeneration == 30
    assert trained(quirks=(QUIRKS["Rapid Healing"].item(),)).healing_columns == 4


@pytest.mark.parametrize(
    ("mode", "number", "areas", "text"),
    [
        (Mode.LEAP, 100, 0, "100 feet up or across, 150 down"),
        (Mode.FLY, 30, 15, "15 areas a turn (225 mph)"),
        (Mode.FLY, 500, 210, "210 areas a turn (3,750 mph)"),
        (Mode.FLY, 3000, None, "light speed"),
        (Mode.RUN, 2, 1, "1 area a turn (15 mph)"),
        (Mode.SWIM, 5000, 100, "100 areas a turn (1,500 mph)"),
        (Mode.TELEPORT, 10, None, "2,500 miles"),
    ],
)
def test_speeds_follow_the_books_tables(mode, number, areas, text):
    speed = speed_of(mode, number)
    assert (speed.areas, speed.text) == (areas, text)


def test_ranges_follow_table_3():
    assert [range_text(number) for number in (2, 4, 75, 1_000_000)] == [
        "touch",
        "1 area",
        "40 areas",
        "unlimited",
    ]


def test_an_item_is_described_with_its_own_figures():
    assert describe_item(POWERS["Force Blast"].item(number=40)) == [
        "Force attack: 40 force damage",
        "Range: 10 areas",
    ]
    assert describe_item(TALENTS["Weapon Skill"].item(specialty="Whip", level=2)) == [
        "+2 CS Fighting or Agility to attack with Whip"
    ]
