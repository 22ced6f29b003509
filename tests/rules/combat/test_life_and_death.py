import pytest

from rules.attack_forms import AttackForm
from rules.combat.actions import Cling
from rules.combat.events import Attacked
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.events import Checked
from rules.harm.treatments import Damage, Heal, Impose, Lift
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero


def dying(helper=None, **sheet):
    """Foe is dying in turn 1, with Good Endurance: four ranks above Shift 0."""
    arena = Arena(helper or hero(), foe(**sheet)).new_turn()
    return arena.treat("foe", Damage(40), zero_health=WHITE)


@pytest.mark.parametrize("die", [GREEN, YELLOW, RED])
def test_any_color_at_zero_health_is_a_knockout_that_ends_with_the_endurance_number(die):
    arena = Arena(hero(), foe(endurance=12)).new_turn()
    arena.do(blow(form=AttackForm.EDGED, damage=99), attack=GREEN, zero_health=die, out_for=3)
    assert (arena.new_turn(3).conditions("foe"), arena.foe.health) == ({"unconscious"}, 0)
    assert (arena.new_turn().conditions("foe"), arena.foe.health) == (set(), 12)


@pytest.mark.parametrize("form", ["BA", "BT", "Fo", "Ch"])
def test_an_npc_dropped_by_a_blunt_blow_is_out_for_the_fight_with_no_roll(form):
    arena = Arena(hero(), foe(npc=True)).do(blow(form=AttackForm(form), damage=40), attack=GREEN)
    assert arena.new_turn(20).conditions("foe") == {"unconscious"}


def test_an_npc_squeezed_to_zero_is_out_with_no_roll():
    arena = Arena(hero(strength=40), foe(npc=True)).treat("foe", Impose(Kind.HELD, "hero"))
    assert "unconscious" in arena.do(blow("squeeze"), attack=RED, defense=WHITE).conditions("foe")


@pytest.mark.parametrize(
    ("form", "strict"), [("EA", False), ("Sh", False), ("En", False), ("ET", False), ("BA", True)]
)
def test_an_npc_rolls_at_zero_after_a_lethal_blow_or_under_the_strict_rule(form, strict):
    arena = Arena(hero(), foe(npc=True), strict_knockouts=strict)
    arena.do(blow(form=AttackForm(form), damage=40), attack=GREEN, zero_health=WHITE)
    assert "dying" in arena.conditions("foe")


def test_someone_dying_of_a_kill_result_makes_no_second_roll_at_zero():
    arena = Arena().do(blow(form=AttackForm.EDGED, damage=40), attack=RED, check=WHITE)
    assert arena.the(Checked).outcome == "dying"


@pytest.mark.parametrize(("spills", "left"), [(False, 22), (True, 17)])
def test_the_blow_that_reaches_zero_spills_over_only_as_an_option(spills, left):
    arena = Arena(damage_spills_over=spills).treat("foe", Damage(45), zero_health=RED, out_for=1)
    assert arena.foe.negative_health == left


def test_using_up_negative_health_is_death_once_the_judge_confirms_it():
    arena = Arena().treat("foe", Damage(40), zero_health=RED, out_for=9).treat("foe", Damage(21))
    assert (arena.foe.negative_health, arena.foe.vitals.death_due) == (1, False)
    assert arena.treat("foe", Damage(1)).foe.vitals.death_due
    assert "dead" not in arena.new_turn(12).conditions("foe")
    assert arena.treat("foe", Impose(Kind.DEAD)).conditions("foe") == {"dead"}
    with pytest.raises(RuleError, match="is dead"):
        arena.do(blow())


def test_the_dying_lose_a_rank_a_turn_and_die_below_shift_zero():
    arena = dying()
    ranks = [arena.new_turn().foe.rank(Stat.ENDURANCE) for _ in range(4)]
    assert ranks == [Rank.TYPICAL, Rank.POOR, Rank.FEEBLE, Rank.SHIFT_0]
    assert not arena.foe.vitals.death_due
    assert arena.new_turn().foe.vitals.death_due
    assert (arena.foe.profile.health, arena.foe.negative_health) == (40, 22)
    with pytest.raises(RuleError, match="past it"):
        arena.do(blow("aid"))


def test_the_judge_can_spare_someone_whose_death_is_due():
    arena = dying().new_turn(5).treat("foe", Lift(Kind.DYING), hours=1)
    assert arena.conditions("foe") == {"unconscious", "impaired"}


def test_aid_stops_the_loss_and_the_patient_wakes_hours_later_weakened():
    arena = dying().new_turn().do(blow("aid"), hours=2)
    arena.fight.now += 2 * 3600 - 1
    arena.fight.turn_began = 0
    assert arena.new_turn().conditions("foe") == {"unconscious", "impaired"}
    assert (arena.new_turn().conditions("foe"), arena.foe.health) == ({"impaired"}, 6)
    assert columns(arena.do(blow("", "foe", "hero"), attack=WHITE).the(Attacked).roll) == -2
    # Good, less the lost rank, less two columns.
    assert arena.foe.feat(Stat.RESISTANCE).column is Rank.FEEBLE


def test_fifty_karma_holds_on_for_one_turn():
    arena = dying(karma=99).do(Cling("foe"))
    assert (arena.foe.purse.balance, arena.new_turn().foe.vitals.endurance_lost) == (49, 0)
    with pytest.raises(RuleError, match="takes 50"):
        arena.do(Cling("foe"))
    assert arena.new_turn().foe.vitals.endurance_lost == 1


@pytest.mark.parametrize(
    ("dice", "still"),
    [({"zero_health": WHITE}, True), ({"zero_health": GREEN, "out_for": 2}, False)],
)
def test_two_hundred_karma_buys_a_new_check(dice, still):
    arena = dying(karma=200).do(Cling("foe", new_check=True), **dice)
    assert (arena.foe.purse.balance, "dying" in arena.conditions("foe")) == (0, still)


def test_negative_health_heals_first():
    arena = Arena().treat("foe", Damage(40), zero_health=RED, out_for=9).treat("foe", Damage(5))
    arena.treat("foe", Heal(8))
    assert (arena.foe.negative_health, arena.foe.health, arena.foe.conscious) == (22, 3, True)


def test_the_judge_takes_and_gives_back_endurance_by_hand():
    arena = Arena().treat("foe", Impose(Kind.IMPAIRED))
    assert arena.foe.rank(Stat.ENDURANCE) is Rank.TYPICAL
    assert arena.treat("foe", Lift(Kind.IMPAIRED)).conditions("foe") == set()


def test_first_aid_gives_back_one_rank():
    arena = dying(hero(talents=["First Aid"])).new_turn(3).do(blow("aid"), hours=1)
    assert arena.foe.rank(Stat.ENDURANCE) is Rank.POOR


@pytest.mark.parametrize(("talent", "turns"), [("First Aid", 5), ("Medicine", 20)])
def test_training_saves_someone_for_some_turns_past_shift_zero(talent, turns):
    in_time = dying(hero(talents=[talent])).new_turn(4 + turns).do(blow("aid"), hours=1)
    assert "dying" not in in_time.conditions("foe")
    with pytest.raises(RuleError, match="past it"):
        dying(hero(talents=[talent])).new_turn(5 + turns).do(blow("aid"))


def test_no_training_saves_someone_whose_negative_health_is_gone():
    arena = dying(hero(talents=["Medicine"])).treat("foe", Damage(22)).new_turn()
    with pytest.raises(RuleError, match="past it"):
        arena.do(blow("aid"))
