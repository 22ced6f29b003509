import pytest

from rules.catalogs import WEAKNESSES
from rules.combat.actions import Finish, Treat
from rules.combat.events import Attacked
from rules.combat.power_events import StuntTried
from rules.combat.state import KnownStunt
from rules.harm.conditions import Kind
from rules.harm.toggles import Flip
from rules.harm.treatments import Impose
from rules.loans import DAY
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, shift_on, states, switch

BLAST = blow("Force Blast")


def limited(limit, name="Force Blast", other=None):
    return Arena(hero(build=built(power(name, 20, limit=limit))), other or foe()).new_turn()


@pytest.mark.parametrize(
    ("limit", "uses", "days"),
    [("Three Uses a Day", 3, 1), ("Two Uses a Day", 2, 1), ("Once a Week", 1, 7)],
)
def test_charges_run_out_and_come_back(limit, uses, days):
    arena = limited(limit)
    for _ in range(uses):
        arena.do(BLAST, attack=WHITE)
    arena.fight.now = days * DAY - 60
    refused(arena.new_turn(), BLAST, "no uses left")
    arena.fight.now = days * DAY
    assert arena.new_turn().do(BLAST, attack=GREEN).foe.health == 20


def test_touch_only_has_no_range():
    arena = on_map(limited("Touch Only"), hero="A1", foe="B1")
    refused(arena, BLAST, "needs a touch")
    assert on_map(arena, hero="B1").do(BLAST, attack=GREEN).foe.health == 20


def test_always_on_cannot_be_switched_off():
    arena = limited("Always On", "Growth")
    assert shift_on(arena) == 1
    refused(arena, Treat(("hero",), Flip("Growth", False)), "always on")


def test_a_grab_takes_a_portable_power_until_the_fight_ends():
    arena = limited("Portable").do(blow("grab", "foe", "hero"), attack=YELLOW)
    refused(arena, BLAST, "no such attack")
    assert arena.do(blow("Grabbed Force Blast", "foe", "hero"), attack=GREEN).hero.health == 20
    assert (states(arena.do(Finish()).hero), states(arena.foe)) == ([], [])


def test_a_power_that_needs_hands_fails_in_a_hold():
    arena = limited("Needs Both Hands").treat("hero", Impose(Kind.PARTIAL_HOLD, "foe"))
    refused(arena, BLAST, "both hands")


@pytest.mark.parametrize(
    ("dice", "health"), [({"reliability": 5}, 40), ({"reliability": 6, "attack": GREEN}, 20)]
)
def test_an_unreliable_power_fails_half_of_the_time(dice, health):
    assert limited("Unreliable").do(BLAST, **dice).foe.health == health


def test_a_power_at_full_strength_cannot_be_pulled():
    arena = limited("Always Full Strength")
    arena.foe.turn.acted = 1
    refused(arena, blow("Force Blast", damage=5), "held back", by_judge=False)


@pytest.mark.parametrize(
    ("limit", "nature", "health"),
    [
        ("Living Matter Is Immune", "living", 40),
        ("Living Matter Is Immune", "robot", 20),
        ("Nonliving Matter Is Immune", "robot", 40),
    ],
)
def test_some_powers_pass_over_the_living_or_machines(limit, nature, health):
    arena = limited(limit, other=foe(build=built(nature=nature)))
    assert arena.do(BLAST, attack=GREEN).foe.health == health


def test_some_powers_cost_consciousness_or_a_week_of_all_powers():
    arena = limited("Knocks the User Out").do(BLAST, attack=GREEN, dice={"out_for.hero": 3})
    assert (arena.foe.health, arena.hero.conscious) == (20, False)
    arena = limited("Drains Other Powers").do(BLAST, attack=GREEN).do(Finish())
    assert arena.conditions("hero") == {"powerless"}


def exposed(name="Elemental Allergy", **fields):
    build = built(power("Force Blast"), weaknesses=(WEAKNESSES[name].item(**fields),))
    return switch(Arena(hero(build=build), foe(powers={"Cold Ray": 10})).new_turn(), name)


def test_a_substance_harms_each_turn_until_contact_ends():
    arena = exposed().new_turn(2)
    assert switch(arena, "Elemental Allergy", on=False).new_turn().hero.health == 20


def test_an_energy_allergy_makes_energy_hurt_a_rank_more():
    arena = exposed("Energy Allergy").do(blow("Cold Ray", "foe", "hero"), attack=GREEN)
    assert arena.the(Attacked).dealt == 20


def test_a_rolled_weakness_does_what_was_rolled():
    refused(exposed(effect="Powers fail"), BLAST, "no such attack")
    assert not exposed(effect="Incapacitated").hero.able
    assert shift_on(exposed(effect="Physically impaired"), "hero", "foe") == -2
    assert exposed(effect="Fatal").new_turn(2).hero.vitals.endurance_lost == 2


@pytest.mark.parametrize(
    ("dice", "health"), [({"stunt": YELLOW}, 40), ({"stunt": RED, "attack": GREEN}, 20)]
)
def test_a_new_stunt_costs_100_karma_the_action_and_a_red_roll(dice, health):
    blast = power("Force Blast")
    arena = Arena(hero(build=built(blast), karma=100), foe()).new_turn()
    refused(arena, blow("Wide blast"), "no such attack")
    arena.hero.stunts = (KnownStunt(blast.id, "Wide blast", 0),)
    assert arena.do(blow("Wide blast"), **dice).foe.health == health
    assert (arena.the(StuntTried).attempt, arena.hero.purse.balance, arena.hero.turn.acted) == (
        1,
        0,
        1,
    )
