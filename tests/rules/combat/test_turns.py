import pytest

from rules.combat import actions
from rules.combat.events import Attacked, TurnRolled
from rules.combat.order import moment, queue, up_now
from rules.combat.state import Declaration, Defense, InitiativeMode, Phase
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero


def order(arena):
    return [" ".join(member.id for member in unit) for unit in queue(arena.fight)]


def up(arena):
    return {member.id for member in up_now(arena.fight)}


def declared(move="punch", target="foe"):
    arena = Arena(hero(), foe(), foe("other"), procedure={"declaring": True}).new_turn()
    arena.do(actions.Declare(("hero",), Declaration(move, target)))
    return arena.do(actions.Advance())


@pytest.mark.parametrize(
    ("intuition", "die", "total"),
    [
        (0, 5, 4),
        (2, 5, 4),
        (6, 5, 5),
        (10, 5, 6),
        (50, 5, 10),
        (1000, 5, 20),
        (100, 1, 1),
        (2, 1, 1),
    ],
)
def test_initiative_adds_the_modifier_except_to_a_natural_one(intuition, die, total):
    assert Arena(hero(intuition=intuition)).new_turn(hero=die).hero.turn.initiative == total


@pytest.mark.parametrize(("intuition", "die"), [(20, 4), (12, 5)])
def test_a_tie_goes_to_the_higher_intuition(intuition, die):
    assert order(Arena(hero(), foe(intuition=intuition)).new_turn(hero=5, foe=die)) == [
        "foe",
        "hero",
    ]
    assert order(Arena(hero(intuition=intuition), foe()).new_turn(hero=die, foe=5)) == [
        "hero",
        "foe",
    ]


def test_a_side_rolls_once_with_its_best_modifier():
    arena = Arena(
        hero(), hero("other", intuition=50), foe(), procedure={"initiative": InitiativeMode.SIDES}
    )
    arena.new_turn(hero=3, foe=6)
    assert [entry.total for entry in arena.the(TurnRolled).initiative] == [8, 7]
    assert up(arena) == {"hero", "other"}


def test_a_group_rolls_once_and_is_up_together():
    arena = Arena(hero(), foe("a", group="g"), foe("b", group="g")).new_turn(hero=2, a=9)
    assert order(arena) == ["a b", "hero"]


def test_in_a_simultaneous_turn_someone_who_goes_down_still_acts():
    arena = Arena(hero(), foe(npc=True), procedure={"initiative": InitiativeMode.SIMULTANEOUS})
    assert up(arena.new_turn()) == {"hero", "foe"}
    arena.do(blow(damage=40), attack=GREEN).do(
        blow("", "foe", "hero"), by_judge=False, attack=GREEN
    )
    assert arena.hero.health == 30
    assert up(arena.new_turn()) == {"hero"}


@pytest.mark.parametrize(("wanted", "skill"), [(2, 30), (3, 50), (4, 100), (5, 200)])
def test_extra_attacks_are_a_roll_against_their_rank_and_failure_leaves_one(wanted, skill):
    # At each of these ranks 40 is green and 70 is yellow.
    for die, earned in [(40, 1), (70, wanted)]:
        arena = Arena(hero(off=skill, habits={"attacks": wanted}), foe())
        arena.do(actions.NewTurn(), dice={"extra.hero": die})
        assert arena.hero.turn.actions == earned
        assert columns(arena.do(blow(), attack=WHITE).the(Attacked).roll) == 0


def test_extra_attacks_come_after_everyones_first():
    arena = Arena(hero(off=30, habits={"attacks": 0}), foe(habits={"attacks": 0}))
    arena.do(actions.NewTurn(), dice={"extra.hero": RED, "initiative.hero": 9, "initiative.foe": 2})
    assert order(arena.do(blow(), attack=WHITE)) == ["foe", "hero"]


@pytest.mark.parametrize("move", ["punch", "Punch"])
def test_doing_what_was_declared_takes_no_other_roll(move):
    assert columns(declared(move).do(blow("punch"), attack=WHITE).the(Attacked).roll) == 0


@pytest.mark.parametrize("action", [blow("grapple"), blow("punch", target="other")])
def test_changing_an_action_takes_a_yellow_roll_and_costs_a_column(action):
    assert columns(declared().do(action, change=YELLOW, attack=WHITE).the(Attacked).roll) == -1


def test_a_failed_change_leaves_only_defense_at_two_columns_down():
    arena = declared().do(blow("grapple"), change=GREEN)
    with pytest.raises(RuleError, match="only defend"):
        arena.do(blow())
    arena.do(blow("", "foe", "hero", defense=Defense.DODGE), defense=WHITE, attack=WHITE)
    assert columns(arena.the(Attacked).guard.roll) == -2


def test_a_new_target_is_no_change_once_the_declared_one_is_down():
    arena = declared().treat("foe", Impose(Kind.UNCONSCIOUS))
    assert arena.do(blow(target="other"), attack=GREEN).other.health == 30


def test_declaring_is_over_once_initiative_is_rolled():
    with pytest.raises(RuleError, match="before initiative"):
        declared().do(actions.Declare(("foe",), Declaration("punch")))


def test_next_walks_through_the_order_and_into_a_new_turn():
    arena = Arena().new_turn(hero=9, foe=2)
    stale = actions.Advance(moment(arena.fight))
    assert up(arena.do(stale)) == {"foe"}
    with pytest.raises(RuleError, match="moved on"):
        arena.do(stale)
    arena.do(actions.Advance()).do(actions.Advance())
    assert (arena.fight.turn, arena.fight.now) == (2, 6)


def test_a_player_waits_for_their_turn_unless_holding_an_action():
    arena = Arena().new_turn(hero=9, foe=2)
    with pytest.raises(RuleError, match="not Foe’s turn"):
        arena.do(blow("", "foe", "hero"), by_judge=False)
    assert up(arena.do(actions.HoldAction(("hero",)))) == {"foe"}
    assert arena.do(blow(), by_judge=False, attack=GREEN).foe.health == 30
    with pytest.raises(RuleError, match="not Hero’s turn"):
        arena.do(blow(), by_judge=False)


def test_a_held_action_that_the_judge_takes_away_is_gone():
    arena = Arena().new_turn().do(actions.HoldAction(("hero",))).do(actions.SetActions("hero", 0))
    with pytest.raises(RuleError, match="not Hero’s turn"):
        arena.do(blow(), by_judge=False)


def test_the_judge_reorders_and_sets_initiative():
    arena = Arena().new_turn(hero=9, foe=2)
    assert order(arena.do(actions.Reorder("foe", earlier=True))) == ["foe", "hero"]
    assert order(arena.do(actions.SetInitiative("hero", 10))) == ["hero", "foe"]


def test_reinforcements_roll_into_the_turn_under_way():
    arena = Arena().new_turn(hero=9, foe=2)
    arena.fight.fighters["late"] = foe("late")
    arena.do(actions.Reinforce(("late",)), dice={"initiative.late": 5})
    assert order(arena) == ["hero", "late", "foe"]


@pytest.mark.parametrize("kind", [Kind.STUNNED, Kind.SURRENDERED, Kind.FLED, Kind.RESTRAINED])
def test_those_who_cannot_act_are_skipped_but_the_judge_can_force_it(kind):
    arena = Arena().new_turn().treat("hero", Impose(kind))
    assert order(arena) == ["foe"]
    with pytest.raises(RuleError, match=f"cannot act: {kind}"):
        arena.do(blow())
    assert arena.do(blow(force=True), attack=GREEN).foe.health == 30


def test_finishing_stabilizes_keeps_wounds_and_allows_nothing_more():
    arena = Arena().new_turn().treat("hero", Damage(40), zero_health=WHITE)
    arena.treat("foe", Impose(Kind.STUNNED, turns=10)).do(actions.Finish(), dice={"hours.hero": 2})
    assert arena.fight.phase is Phase.OVER
    assert (arena.hero.health, arena.conditions("hero")) == (0, {"unconscious"})
    assert arena.conditions("foe") == set()
    with pytest.raises(RuleError, match="over"):
        arena.do(blow("", "foe", "hero"))
