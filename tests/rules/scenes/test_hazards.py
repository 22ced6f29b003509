import pytest

from rules.combat.actions import Finish, NewTurn, Settle
from rules.combat.events import Attacked
from rules.combat.props import Countdown, Task
from rules.combat.scene.catalog import HAZARDS, new_hazard
from rules.combat.scene.deeds import openings
from rules.combat.scene.events import Attempted, RanOut
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, shift_on, states
from tests.rules.scenes.sets import bystander, put, thing


def hazard(arena, name="Fire", intensity=Rank.TYPICAL, *, key="peril", dice=None, **where):
    made = new_hazard(name, intensity)
    for field, value in where.items():
        setattr(made, field, value)
    return put(arena, key, made).do(Settle(), dice=dice)


@pytest.fixture
def arena():
    return Arena(hero(), foe(gear=["Handgun"])).new_turn()


def test_the_catalog_has_the_intensities_of_the_rules():
    assert [*HAZARDS["Fire"].examples.values()] == (
        [
            "Feeble",
            "Poor",
            "Typical",
            "Excellent",
            "Remarkable",
            "Incredible",
            "Amazing",
            "Unearthly",
        ]
    )
    usual = {name: new_hazard(name).intensity.abbreviation for name in HAZARDS}
    expected = {"Acid": "Gd", "Live current": "Ex", "Vacuum": "Un", "Ice": "Ex", "Oil": "Rm"}
    assert usual.items() >= (expected | {"Storm": "In"}).items()


@pytest.mark.parametrize("name", ["Fire", "Live current", "Acid"])
def test_it_deals_its_intensity_each_turn_as_energy(name):
    arena = Arena(hero(), foe(powers={"Body Armor": 24}), bystander()).new_turn()
    hazard(arena, name).new_turn()
    assert [f.vitals.damage for f in (arena.hero, arena.foe, arena.clerk)] == [12, 4, 12]


def test_nothing_burns_until_the_fight_begins_or_after_it_ends():
    arena = hazard(Arena())
    assert arena.hero.health == 40
    assert arena.new_turn().hero.health == 34
    assert (states(arena.do(Finish()).hero), arena.hero.health) == ([], 34)


def test_a_hidden_hazard_waits_to_be_revealed(arena):
    assert hazard(arena, hidden=True).new_turn().hero.health == 40
    arena.peril.hidden = False
    assert arena.do(Settle()).hero.health == 34


def test_a_hazard_on_areas_catches_whoever_comes_in(arena):
    hazard(on_map(arena, hero="A1", foe="B1"), areas=("B1", "C1"))
    assert (arena.hero.health, arena.foe.health) == (40, 34)
    on_map(arena, hero="B1", foe="C1")
    assert (arena.hero.health, arena.foe.health) == (34, 34)
    assert on_map(arena, hero="A1").new_turn().hero.health == 34


def test_with_no_map_whoever_is_in_it_can_get_clear(arena):
    hazard(arena, on=("hero",)).do(blow("break_free", target="")).new_turn()
    assert (arena.hero.health, arena.foe.health, states(arena.hero)) == (34, 40, [])


def test_the_worse_of_two_fires_counts_and_the_other_takes_over(arena):
    hazard(hazard(arena, intensity=Rank.GOOD), intensity=Rank.FEEBLE, key="embers")
    assert arena.hero.vitals.damage == 10
    arena.peril.out = True
    assert arena.do(Settle()).new_turn().hero.vitals.damage == 14


@pytest.mark.parametrize(
    ("tool", "fire", "die", "out"),
    [
        ("extinguisher", Rank.EXCELLENT, GREEN, False),
        ("extinguisher", Rank.EXCELLENT, YELLOW, True),
        ("hose", Rank.REMARKABLE, GREEN, True),
        ("hose", Rank.AMAZING, YELLOW, False),
    ],
)
def test_putting_it_out_is_a_roll_against_its_intensity(arena, tool, fire, die, out):
    hazard(on_map(arena, hero="A1", foe="A1"), intensity=fire, areas=("B1",))
    assert arena.do(blow("end_hazard", target="peril", choice=tool), attack=die).peril.out is out


def test_a_power_that_douses_is_the_first_choice_and_the_flames_go_with_the_fire():
    arena = hazard(Arena(hero(build=built(power("Fire Control", 30))), foe()).new_turn())
    assert arena.do(blow("end_hazard", target="peril"), attack=GREEN).the(Attempted).means == (
        "Fire Control"
    )
    assert (states(arena.foe), arena.new_turn().foe.health) == ([], 34)


@pytest.mark.parametrize(
    ("name", "melee", "ranged"),
    [("Darkness", -2, -2), ("Smoke", -2, -2), ("Fog", 0, -1), ("Deep water", -1, -1)],
)
def test_what_it_does_to_attacks(arena, name, melee, ranged):
    hazard(arena, name)
    assert (shift_on(arena), shift_on(arena, move="Handgun")) == (melee, ranged)


def test_water_halves_range():
    arena = hazard(Arena(hero(powers={"Fire Generation": 10}), foe()).new_turn(), "Deep water")
    shot = arena.do(blow("Fire Generation", areas=4), attack=WHITE).the(Attacked)
    assert columns(shot.roll) == -1 - 2


def test_under_water_one_holds_ones_breath_until_out_of_it(arena):
    hazard(on_map(arena, hero="A1", foe="B1"), "Deep water", areas=("A1",)).new_turn()
    assert (arena.hero.turn.breathless, arena.foe.turn.breathless) == (1, None)
    assert on_map(arena, hero="B1").conditions("hero") == set()


@pytest.mark.parametrize(
    ("name", "state"), [("Choking gas", "Choking"), ("Ice", "Fallen"), ("Oil", "Fallen")]
)
def test_gas_and_bad_footing_are_resisted(arena, name, state):
    hazard(arena, name, dice={"check.hero": WHITE, "check.foe": GREEN})
    assert (state in states(arena.hero), state in states(arena.foe)) == (True, False)


def bomb(arena, **details):
    return put(arena, "bomb", Countdown(**{"turns": 3} | details))


def test_a_countdown_loses_one_as_each_turn_ends():
    arena = bomb(Arena())
    assert [arena.new_turn().bomb.left for _ in range(5)] == [3, 2, 1, 0, 0]


def test_its_consequence_happens_once_at_0():
    arena = Arena(hero(), foe(powers={"Body Armor": 6}), bystander()).new_turn()
    bomb(hazard(arena, "Smoke", hidden=True), turns=1, damage=20, reveals=("peril",))
    assert arena.new_turn().the(RanOut).countdown.id == "bomb"
    assert [f.health for f in (arena.hero, arena.foe, arena.clerk)] == [20, 26, 20]
    assert states(arena.hero) == ["In smoke"]
    assert arena.new_turn().hero.health == 20


def test_a_blast_can_keep_to_some_areas(arena):
    bomb(on_map(arena, hero="A1", foe="B1"), turns=1, damage=20, areas=("B1",)).new_turn()
    assert (arena.hero.health, arena.foe.health) == (40, 20)


def test_so_many_successes_stop_it(arena):
    bomb(arena, damage=20, task=Task(Stat.REASON, Rank.GOOD, successes=2))
    for die, successes in ((GREEN, 0), (YELLOW, 1), (RED, 2)):
        assert arena.do(blow("task", target="bomb"), attack=die).bomb.successes == successes
    assert (arena.new_turn(times=4).bomb.left, arena.hero.health) == (3, 40)
    refused(arena, blow("task", target="bomb"), "already over")


def test_the_task_is_offered_to_heroes_unless_it_is_secret(arena):
    bomb(arena, task=Task())
    assert [each.move.id for each in openings(arena.fight, arena.hero)] == ["task"]
    assert openings(arena.fight, arena.foe) == []
    arena.bomb.hidden = True
    assert openings(arena.fight, arena.hero) == []


def test_a_secret_countdown_runs_and_shows_only_what_it_does(arena):
    bomb(arena, turns=1, hidden=True, damage=5, consequence="Boom").do(NewTurn())
    told = str([event.for_players() for event in arena.events])
    assert (arena.hero.health, "Bomb" in told, "Boom" in told) == (35, False, False)


def test_someone_who_sheds_its_state_is_caught_again_next_turn(arena):
    hazard(arena).hero.marks = ()
    assert arena.new_turn().hero.health == arena.foe.health == 28


def test_a_blast_on_areas_reaches_nobody_once_the_map_is_gone(arena):
    assert bomb(arena, turns=1, damage=20, areas=("B1",)).new_turn().hero.health == 40


def test_a_blast_breaks_the_things_that_it_reaches(arena):
    on_map(arena, hero="A1", foe="A1")
    for key, material, area in (("glass", 1, "B1"), ("vault", 10, "B1"), ("far", 1, "C1")):
        thing(arena, Rank(material), key=key, at=area)
    bomb(arena, turns=1, damage=30, areas=("B1",)).new_turn()
    assert (arena.glass.broken, arena.vault.broken, arena.far.broken) == (True, False, False)
