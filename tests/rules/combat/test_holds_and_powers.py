import pytest

from rules.combat.events import Attacked, Resisted
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.events import Pool
from rules.harm.treatments import Heal, Impose, Lift
from rules.mechanics import Outcome
from rules.ranks import Rank
from rules.stats import Stat
from rules.tries import Rolled
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero


def holding(*fighters, kind=Kind.HELD):
    return Arena(*fighters).treat("foe", Impose(kind, "hero"))


def test_a_full_hold_leaves_only_escape_and_powers():
    arena = holding(hero(), foe(powers={"Force Blast": 20}))
    with pytest.raises(RuleError, match="only escape"):
        arena.do(blow("punch", "foe", "hero"))
    assert arena.do(blow("Force Blast", "foe", "hero"), attack=GREEN).hero.health == 20


@pytest.mark.parametrize(("move", "shift"), [("punch", -2), ("escape", 0)])
def test_a_partial_hold_costs_two_columns_on_all_but_an_escape(move, shift):
    arena = holding(kind=Kind.PARTIAL_HOLD).do(blow(move, "foe", "hero"), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == shift


@pytest.mark.parametrize(("holder", "shift"), [(30, -2), (6, 1)])
def test_an_escape_is_shifted_by_the_ranks_between_the_two(holder, shift):
    arena = holding(hero(strength=holder), foe()).do(blow("escape", "foe", ""), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == shift


@pytest.mark.parametrize("kind", [Kind.HELD, Kind.PARTIAL_HOLD])
@pytest.mark.parametrize(
    ("dice", "dealt"),
    [
        ({"attack": WHITE}, 0),
        ({"attack": GREEN, "defense": WHITE}, 10),
        ({"attack": GREEN, "defense": GREEN}, 0),
        ({"attack": RED, "defense": YELLOW}, 10),
    ],
)
def test_a_squeeze_deals_strength_unless_endurance_reaches_its_color(kind, dice, dealt):
    assert holding(kind=kind).do(blow("squeeze"), **dice).foe.health == 40 - dealt


def test_a_squeezer_who_is_partly_held_is_two_columns_down():
    arena = holding().treat("hero", Impose(Kind.PARTIAL_HOLD, "foe"))
    # Green at Good, but white at Poor.
    assert arena.do(blow("squeeze"), attack=GREEN).foe.health == 40


@pytest.mark.parametrize("move", ["squeeze", "escape"])
def test_squeezing_and_escaping_need_a_hold(move):
    with pytest.raises(RuleError, match="holding"):
        Arena().do(blow(move))


@pytest.mark.parametrize("fate", [Kind.STUNNED, Kind.UNCONSCIOUS, Kind.FLED, Kind.DEAD])
def test_a_hold_ends_when_the_holder_falls(fate):
    assert holding().treat("hero", Impose(fate)).conditions("foe") == set()


@pytest.mark.parametrize(("check", "left"), [(YELLOW, set()), (RED, {"held"})])
def test_a_stagger_breaks_a_hold(check, left):
    arena = holding(hero(), foe(), foe("other"))
    assert arena.do(blow("", "other", "hero"), attack=YELLOW, check=check).conditions("foe") == left


def test_a_holder_can_let_go():
    assert holding().treat("foe", Lift(Kind.HELD)).conditions("foe") == set()


@pytest.mark.parametrize(
    ("number", "dice", "stunned"),
    [
        (6, {"check": GREEN}, False),
        (10, {"check": GREEN, "duration": 3}, True),
        (10, {"check": YELLOW}, False),
        (20, {"check": RED}, False),
        (30, {"duration": 3}, True),
    ],
)
def test_a_mental_attack_is_resisted_with_willpower_against_its_rank(number, dice, stunned):
    arena = Arena(hero(powers={"Psionic Attack": number}), foe(pre=100))
    arena.do(blow("Psionic Attack"), **dice)
    assert arena.conditions("foe") == ({"stunned"} if stunned else set())


def test_a_power_four_ranks_down_is_resisted_with_no_roll():
    arena = Arena(hero(powers={"Psionic Attack": 10}), foe(psyche=50)).do(blow("Psionic Attack"))
    assert arena.the(Resisted).success


def test_karmic_damage_passes_armor_and_shuts_the_mind_until_a_point_returns():
    arena = Arena(hero(powers={"Mind Blast": 20}), foe(powers={"Body Armor": 50}))
    arena.do(blow("Mind Blast"), check=WHITE)
    assert (arena.foe.mental_health, arena.foe.health, arena.foe.conscious) == (2, 40, True)
    assert arena.do(blow("Mind Blast"), check=WHITE).new_turn(12).conditions("foe") == {
        "unconscious"
    }
    assert arena.treat("foe", Heal(1, Pool.MENTAL)).conditions("foe") == set()


@pytest.mark.parametrize(
    ("dice", "stunned"),
    [
        ({"attack": WHITE}, False),
        ({"attack": RED, "check": GREEN}, False),
        ({"attack": GREEN, "check": WHITE, "duration": 2}, True),
    ],
)
def test_a_stun_pistol_does_no_damage_and_stuns_those_who_fail_to_resist(dice, stunned):
    arena = Arena(hero(gear=["Stun Pistol"]), foe()).do(blow("Stun Pistol"), **dice)
    assert (arena.foe.health, "stunned" in arena.conditions("foe")) == (40, stunned)


def test_a_condition_shifts_every_roll_until_its_time_is_up():
    arena = Arena(hero(powers={"Blinding Touch": 10}), foe()).new_turn()
    arena.do(blow("Blinding Touch"), attack=GREEN, check=WHITE, duration=1)
    for shift in (-4, 0):
        arena.new_turn().do(blow("", "foe", "hero"), attack=WHITE)
        assert columns(arena.the(Attacked).roll) == shift


def test_any_trait_can_be_used_as_a_toxin_against_endurance():
    toxin = blow("resisted", trait="reason", resisted_by=Stat.RESISTANCE, outcome=Outcome.DAMAGE)
    assert Arena().do(toxin, check=GREEN).foe.health == 30


@pytest.mark.parametrize(("die", "success"), [(GREEN, False), (YELLOW, True)])
def test_a_free_form_action_is_any_roll(die, success):
    action = blow("feat", target="", trait="log", intensity=Rank.GOOD)
    assert Arena().do(action, attack=die).the(Rolled).success is success
