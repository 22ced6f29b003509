import pytest

from rules.attack_forms import Effect
from rules.combat.actions import Act
from rules.combat.events import Attacked, TurnRolled
from rules.combat.order import queue
from rules.combat.play import NOBODY, Answer, Topic
from rules.combat.props import Task
from rules.combat.scene.deeds import openings
from rules.combat.scene.events import Rescued
from rules.harm.treatments import Damage
from rules.harm.vitals import State
from rules.harm.wounds import start_dying
from rules.odds.snapshot import snapshot_of
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, states, switch
from tests.rules.scenes.sets import bystander, crowd, thing, where


def rescue(count):
    return blow("rescue", target=" ".join(f"b{number}" for number in range(count)))


@pytest.mark.parametrize("mode", ["each", "sides", "simultaneous"])
def test_bystanders_roll_no_initiative_and_take_no_turn(mode):
    arena = Arena(hero(), foe(), bystander(fighting=50), procedure={"initiative": mode}).new_turn()
    assert {f.id for unit in queue(arena.fight) for f in unit} == {"hero", "foe"}
    assert "clerk" not in str(arena.the(TurnRolled))


def test_a_fight_with_no_scene_offers_none_of_its_moves():
    arena = Arena()
    assert openings(arena.fight, arena.hero) == openings(arena.fight, arena.foe) == []


def test_a_rescue_is_an_action_with_no_roll():
    arena = Arena(hero(), *crowd(1)).new_turn().do(rescue(1))
    assert arena.conditions("b0") == {"rescued"}
    assert arena.hero.turn.acted == 1
    refused(arena, rescue(1), "already out of danger")


@pytest.mark.parametrize(("strength", "most"), [(2, 1), (6, 1), (10, 2), (20, 4), (30, 10)])
def test_it_takes_one_or_as_many_as_the_rescuer_can_lift(strength, most):
    arena = Arena(hero(strength=strength), *crowd(most + 1))
    refused(arena, rescue(most + 1), f"can take {most} p")
    assert len(arena.do(rescue(most)).the(Rescued).saved) == most


def test_a_rescue_by_hand_needs_the_same_area():
    arena = on_map(Arena(hero(), *crowd(1)), hero="A1", b0="B1")
    refused(arena, rescue(1), "cannot get hold")


def test_telekinesis_rescues_at_its_range_as_many_as_it_lifts():
    arena = Arena(hero(build=built(power("Telekinesis", 20))), *crowd(5))
    on_map(arena, hero="A1", b0="G1", b1="G1", b2="G1", b3="G1", b4="H1")
    refused(arena, blow("rescue", target="b4"), "cannot get hold")
    assert arena.do(rescue(4)).the(Rescued).power == "Telekinesis"


def test_a_field_over_others_saves_all_whom_it_covers():
    arena = Arena(hero(build=built(power("Force Field Generation"))), *crowd(12))
    assert len(arena.do(rescue(12)).the(Rescued).saved) == 12


@pytest.mark.parametrize(("die", "saved"), [(GREEN, False), (YELLOW, True)])
def test_a_rescue_is_rolled_for_where_the_judge_set_a_roll(die, saved):
    arena = Arena(hero(), *crowd(1))
    arena.b0.plight = Task(Stat.AGILITY, Rank.GOOD)
    assert arena.do(rescue(1), attack=die).the(Rescued).success is saved
    assert (arena.b0.withdrawn is not None) is saved


def test_whoever_is_carried_out_dying_gets_aid():
    arena = Arena(hero(), *crowd(1))
    start_dying(arena.b0)
    arena.do(rescue(1), dice={"hours.saved0": 3})
    assert arena.b0.vitals.state is State.OUT


def test_only_bystanders_are_rescued():
    refused(Arena(), blow("rescue"), "no bystander")


def test_the_offer_is_as_many_of_a_crowd_as_can_be_saved():
    arena = Arena(hero(), *crowd(5))
    offer = openings(arena.fight, arena.hero)[0]
    assert (offer.move.id, offer.targets) == ("rescue", ((arena.b0, arena.b1),))


def test_an_area_attack_reaches_bystanders_but_not_the_rescued():
    arena = Arena(hero(gear=["Smoke Grenade"]), foe(), *crowd(2))
    on_map(arena, hero="B1", foe="B1", b0="B1", b1="B1").do(rescue(1))
    arena.do(Act(actors=("hero",), move="Smoke Grenade", places=("B1",)), duration=3)
    assert (states(arena.b0), states(arena.b1)) == ([], ["In smoke"])


@pytest.fixture
def standoff():
    return Arena(hero(), foe(), bystander()).do(blow("hostage", "foe", "clerk"))


def test_attacks_on_a_foe_with_a_hostage_lose_two_columns(standoff):
    assert columns(standoff.do(blow("punch"), attack=70).the(Attacked).roll) == -2
    assert (standoff.foe.health, standoff.clerk.health) == (30, 40)


def test_a_miss_hits_the_hostage(standoff):
    standoff.do(blow("punch"), attack=WHITE)
    assert [event.effect for event in standoff.all(Attacked)] == [Effect.MISS, Effect.HIT]
    assert (standoff.foe.health, standoff.clerk.health) == (40, 30)


@pytest.mark.parametrize("target", ["foe", "clerk"])
def test_a_grab_frees_a_hostage(standoff, target):
    assert standoff.do(blow("grab", target=target), attack=WHITE).clerk.health == 40
    assert standoff.clerk.hold
    assert standoff.do(blow("grab", target=target), attack=90).clerk.hold is None


def test_a_rescue_frees_a_hostage(standoff):
    assert standoff.do(blow("rescue", target="clerk")).conditions("clerk") == {"rescued"}
    assert columns(standoff.do(blow("punch"), attack=WHITE).the(Attacked).roll) == 0


def test_a_hostage_goes_free_when_the_captor_drops(standoff):
    standoff.foe.is_npc = True
    assert standoff.treat("foe", Damage(40)).clerk.hold is None


def test_one_hostage_at_a_time():
    arena = Arena(hero(), foe(), *crowd(2)).do(blow("hostage", "foe", "b0"))
    refused(arena, blow("hostage", "foe", "b1"), "already has a hostage")


def step_in(arena, who, **dice):
    return arena.do(blow("punch", "foe", "clerk"), answers={"step in:clerk": Answer(who)}, **dice)


def test_a_hero_may_step_in_front_and_gives_up_this_turns_action():
    arena = Arena(hero(), foe(), bystander()).new_turn()
    question = arena.do(blow("punch", "foe", "clerk")).question
    assert (question.topic, question.choices) == (Topic.STEP_IN, (NOBODY, "hero"))
    step_in(arena, "hero", attack=GREEN)
    assert (arena.hero.health, arena.clerk.health, arena.hero.turn.acted) == (30, 40, 1)
    assert arena.new_turn().hero.turn.acted == 0


def test_one_who_has_acted_gives_up_the_next_turns():
    arena = Arena(hero(), foe(), bystander()).new_turn().do(blow("punch"), attack=WHITE)
    step_in(arena, "hero", attack=GREEN).new_turn()
    assert [unit[0].id for unit in queue(arena.fight)] == ["foe"]
    assert arena.new_turn().hero.turn.acted == 0


def test_if_nobody_steps_in_the_bystander_has_no_defense():
    arena = Arena(hero(), foe(), bystander(habits={"defense": "dodge"}))
    assert step_in(arena, NOBODY, attack=GREEN).clerk.health == 30


def test_nobody_steps_in_from_another_area():
    arena = on_map(Arena(hero(), foe(), bystander()), hero="A1", foe="B1", clerk="B1")
    assert arena.do(blow("punch", "foe", "clerk"), attack=GREEN).clerk.health == 30


def test_standing_in_front_of_a_friend_takes_one_blow_without_asking():
    arena = Arena(hero(habits={"defense": "dodge"}), hero("pal"), foe())
    arena.new_turn().do(blow("guard", target="pal")).new_turn()
    arena.do(blow("punch", "foe", "pal"), attack=GREEN).do(
        blow("punch", "foe", "pal"), attack=GREEN
    )
    assert (arena.hero.health, arena.pal.health) == (30, 30)


def test_a_guard_who_acts_is_no_longer_in_front():
    arena = Arena(hero(), hero("pal"), foe()).do(blow("guard", target="pal"))
    arena.do(blow("punch"), attack=WHITE).do(blow("punch", "foe", "pal"), attack=RED, check=RED)
    assert (arena.hero.health, arena.pal.health) == (40, 30)


def test_the_odds_leave_bystanders_out_and_say_so(standoff):
    snapshot = snapshot_of(standoff.fight)
    assert [entry.id for entry in snapshot.entries] == ["hero", "foe"]
    assert snapshot.left_out == ("Bystanders",)


def test_a_hostage_goes_where_the_captor_does(standoff):
    on_map(standoff, hero="A1", foe="B1", clerk="B1")
    assert where(on_map(standoff, foe="D2"), "clerk") == "D2"


def test_heroes_take_no_hostages():
    refused(Arena(hero(), bystander()), blow("hostage", target="clerk"), "Heroes do not")


def test_someone_phased_carries_shields_and_throws_nothing():
    arena = thing(Arena(hero(build=built(power("Phasing"))), foe(), bystander()), Rank.GOOD, 50)
    switch(arena, "Phasing")
    refused(arena, blow("rescue", target="clerk"), "cannot get hold")
    refused(arena, blow("lift", target="wall"), "while phased")
    refused(arena, blow("hurl", choice="wall"), "cannot take hold")
    assert arena.do(blow("punch", "foe", "clerk"), attack=GREEN).clerk.health == 30
