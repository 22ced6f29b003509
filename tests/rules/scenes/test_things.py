import pytest

from rules.combat.actions import Settle
from rules.combat.events import Attacked
from rules.combat.play import NOBODY, Answer, Topic
from rules.combat.scene.catalog import THINGS, new_thing
from rules.combat.scene.events import Attempted, Broke, Smashed
from rules.harm.treatments import Damage
from rules.ranks import Rank
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, shift_on, states
from tests.rules.scenes.sets import bystander, thing, where

CAR = 4000


def test_the_catalog_holds_thirty_things_with_their_weights():
    assert len([new_thing(name) for name in THINGS]) >= 30
    weights = {"Manhole cover": 200, "Motorcycle": 400, "Lamp post": 800, "Car": CAR, "Van": 6000}
    weights |= {"Bus": 24_000, "Tractor-Trailer": 40_000, "Tank": 120_000}
    assert {name: new_thing(name).pounds for name in weights} == weights


def test_thickness_shifts_a_things_material():
    # Thin wood, and two feet of high-strength steel.
    assert (new_thing("Door").material, new_thing("Vault door").material) == (
        Rank.POOR,
        Rank.UNEARTHLY,
    )


@pytest.mark.parametrize(
    ("material", "die", "broken"),
    [
        (Rank.TYPICAL, WHITE, False),
        (Rank.TYPICAL, GREEN, True),
        (Rank.GOOD, GREEN, False),
        (Rank.GOOD, YELLOW, True),
        (Rank.EXCELLENT, YELLOW, False),
        (Rank.EXCELLENT, RED, True),
    ],
)
def test_breaking_is_strength_against_the_material(material, die, broken):
    arena = thing(Arena(hero(fighting=100), foe()), material)
    assert arena.do(blow("punch", target="wall"), attack=die).wall.broken is broken
    assert bool(arena.all(Broke)) is broken


@pytest.mark.parametrize(("strength", "broken"), [(4, False), (50, True)])
def test_the_impossible_and_the_automatic_take_no_roll(strength, broken):
    arena = thing(Arena(hero(strength=strength), foe()), Rank.GOOD)
    assert arena.do(blow("punch", target="wall")).wall.broken is broken


def test_a_power_breaks_things_with_its_own_rank():
    arena = thing(Arena(hero(powers={"Fire Generation": 30}), foe()), Rank.EXCELLENT)
    attempt = arena.do(blow("Fire Generation", target="wall"), attack=GREEN).the(Attempted)
    assert (attempt.roll.feat.column, arena.the(Broke).by.id) == (Rank.REMARKABLE, "hero")
    refused(arena, blow("punch", target="wall"), "already broken")


def test_a_hold_does_nothing_to_a_thing():
    refused(thing(Arena(), Rank.GOOD), blow("grapple", target="wall"), "does nothing to")


def test_a_hidden_thing_takes_no_part():
    arena = thing(Arena(), Rank.GOOD, 50)
    arena.wall.hidden = True
    refused(arena, blow("punch", target="wall"), "in sight")
    refused(arena, blow("hurl", choice="wall"), "in sight")


@pytest.mark.parametrize("move", ["hurl", "swing"])
@pytest.mark.parametrize(("strength", "material", "damage"), [(30, 5, 20), (10, 6, 10)])
def test_a_thing_deals_the_lower_of_strength_and_its_material(move, strength, material, damage):
    arena = thing(Arena(hero(strength=strength), foe()), Rank(material), 200, key="lid")
    assert arena.do(blow(move, choice="lid"), attack=GREEN).foe.health == 40 - damage
    assert not arena.lid.broken


@pytest.mark.parametrize(
    ("pounds", "reason"), [(CAR, "takes Incredible"), (None, "fixed in place")]
)
def test_it_must_be_liftable(pounds, reason):
    arena = thing(Arena(hero(strength=30), foe()), Rank.GOOD, pounds)
    refused(arena, blow("hurl", choice="wall"), reason)


def test_a_big_thing_covers_an_area_and_lands_there():
    arena = Arena(hero(strength=40), foe(), foe("other"), foe("far"), bystander())
    on_map(arena, hero="A1", foe="B1", other="B1", clerk="B1", far="C1")
    thing(arena, Rank.GOOD, CAR, key="car", at="A1").do(blow("hurl", choice="car"), attack=GREEN)
    assert [f.health for f in (arena.foe, arena.other, arena.clerk, arena.far)] == [30, 30, 30, 40]
    assert where(arena, "car") == "B1"
    refused(arena, blow("hurl", choice="car"), "out of reach")


@pytest.mark.parametrize(("armor", "broken"), [(10, False), (20, True)])
def test_it_breaks_on_anything_harder_than_itself(armor, broken):
    arena = Arena(hero(strength=40), foe(powers={"Body Armor": armor}))
    thing(arena, Rank.GOOD, CAR, key="car").do(blow("hurl", choice="car"), attack=GREEN)
    assert arena.car.broken is broken


def test_a_car_thrown_at_a_harder_wall_breaks():
    arena = thing(thing(Arena(hero(strength=40), foe()), Rank.GOOD, CAR, key="car"), Rank.EXCELLENT)
    arena.do(blow("hurl", target="wall", choice="car"), attack=YELLOW)
    assert (arena.car.broken, arena.wall.broken) == (True, False)


def test_telekinesis_throws_from_afar_with_its_own_rank():
    arena = Arena(hero(build=built(power("Telekinesis", 40), strength=4)), foe())
    on_map(arena, hero="A1", foe="H1")
    thing(arena, Rank.AMAZING, 2000, key="girder", at="E1")
    arena.do(blow("hurl", choice="girder"), attack=GREEN, zero_health=RED, out_for=1)
    assert arena.the(Attacked).damage == 40


def slam(material, *, strength=70, armor=0, endurance=10, **details):
    """A grand slam of 7 areas, on someone with Health to spare."""
    victim = foe(agility=200, endurance=endurance, powers={"Body Armor": armor} if armor else {})
    return thing(Arena(hero(strength=strength, **details), victim), material)


@pytest.mark.parametrize(
    ("material", "armor", "damage", "through"),
    [
        (Rank.POOR, 0, 4, True),
        (Rank.EXCELLENT, 0, 20, True),
        (Rank.EXCELLENT, 6, 14, True),
        # Endurance 10, and 14 for seven areas.
        (Rank.INCREDIBLE, 0, 24, True),
        (Rank.AMAZING, 0, 24, False),
    ],
)
def test_being_slammed_into_a_thing_is_charging_it(material, armor, damage, through):
    arena = slam(material, armor=armor).do(blow("punch", into="wall"), attack=YELLOW, check=WHITE)
    assert (arena.the(Smashed).damage, arena.wall.broken) == (damage, through)
    assert arena.foe.vitals.damage == 70 - armor + damage


@pytest.mark.parametrize(
    ("material", "lands"),
    [(Rank.POOR, "G1"), (Rank.EXCELLENT, "F1"), (Rank.INCREDIBLE, "E1"), (Rank.AMAZING, "C1")],
)
def test_going_through_costs_areas_and_anything_harder_stops_the_flight(material, lands):
    arena = on_map(slam(material, strength=60), hero="A1", foe="B1")
    arena.fight.move_to("wall", arena.fight.grid.named("C1").middle())
    assert where(arena.do(blow("punch"), attack=YELLOW, check=WHITE), "foe") == lands


def test_a_short_flight_does_not_go_through():
    arena = slam(Rank.EXCELLENT).do(blow("punch", into="wall"), attack=YELLOW, check=GREEN)
    assert (arena.the(Smashed).damage, arena.wall.broken) == (12, False)


def test_the_attacker_picks_the_direction():
    def arena():
        made = on_map(slam(Rank.POOR, habits={"ask_karma": True}), hero="A1", foe="B1")
        made.fight.move_to("wall", made.fight.grid.named("B3").middle())
        return made

    dice = {"attack": YELLOW, "check": WHITE}
    question = arena().do(blow("punch"), **dice).question
    assert (question.topic, question.choices) == (Topic.SLAM_INTO, (NOBODY, "wall"))
    aimed = arena().do(blow("punch"), answers={question.key: Answer("wall")}, **dice)
    assert (aimed.wall.broken, where(aimed, "foe")) == (True, "B4")
    assert not arena().do(blow("punch"), answers={question.key: Answer(NOBODY)}, **dice).wall.broken


def test_a_wall_does_not_kill_someone_whom_the_blow_has_dropped():
    arena = thing(Arena(hero(strength=70), foe(npc=True)), Rank.AMAZING)
    arena.do(blow("punch", into="wall"), attack=YELLOW, check=WHITE)
    assert (arena.foe.vitals.negative_damage, arena.conditions("foe")) == (0, {"unconscious"})


def test_shooting_through_cover_is_two_columns_down():
    arena = thing(Arena(hero(), foe(gear=["Handgun"])), Rank.GOOD).new_turn()
    assert arena.do(blow("cover", target="wall")).hero.turn.acted == 0
    assert (shift_on(arena, move="Handgun"), shift_on(arena)) == (-2, 0)


def test_cover_ends_on_leaving_it_or_when_it_breaks():
    arena = thing(on_map(Arena(), hero="A1", foe="A1"), Rank.POOR, at="A1")
    assert states(on_map(arena.do(blow("cover", target="wall")), hero="B1").hero) == []
    refused(arena, blow("cover", target="wall"), "out of reach")
    on_map(arena, hero="A1").do(blow("cover", target="wall"))
    assert states(arena.do(blow("punch", "foe", "wall"), attack=GREEN).hero) == []


def test_a_shield_is_armor_against_physical_attacks_at_two_columns_to_its_holder():
    arena = Arena(hero(), foe(strength=30, powers={"Fire Generation": 10}))
    thing(arena, Rank.EXCELLENT, 200, key="lid").do(blow("lift", target="lid"))
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).hero.health == 30
    assert arena.do(blow("Fire Generation", "foe", "hero"), attack=GREEN).hero.health == 20
    assert columns(arena.do(blow("punch"), attack=WHITE).the(Attacked).roll) == -2
    refused(arena, blow("hurl", "foe", "hero", choice="lid"), "someone has it")


def test_a_shield_is_carried_until_its_holder_drops():
    arena = thing(on_map(Arena(hero(npc=True), foe()), hero="A1"), Rank.GOOD, 200, at="A1")
    assert where(on_map(arena.do(blow("lift", target="wall")), hero="C1"), "wall") == "C1"
    assert states(arena.treat("hero", Damage(40)).hero) == []


def test_a_shield_follows_its_material_and_is_dropped_once_too_heavy():
    arena = thing(Arena(), Rank.EXCELLENT, 200).do(blow("lift", target="wall"))
    arena.wall.material = Rank.FEEBLE
    assert arena.do(Settle()).do(blow("punch", "foe", "hero"), attack=GREEN).hero.health == 32
    arena.wall.pounds = CAR
    assert states(arena.do(Settle()).hero) == []
