import msgspec
import pytest

from rules.attack_forms import Effect
from rules.combat.actions import Crash, NewTurn
from rules.combat.events import Attacked
from rules.combat.props import Chase
from rules.combat.scene.catalog import VEHICLES, new_thing
from rules.combat.scene.events import Crashed, Dented, Steered
from rules.combat.scene.vehicles import top_pace
from rules.harm.treatments import Damage
from rules.ranks import Rank
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import on_map, refused
from tests.rules.scenes.sets import bystander, put, thing, vehicle, where

TABLE = {
    "Sedan": "Ty Gd Gd Pr",
    "Security Limousine": "Ty Ex Rm Rm",
    "Motorcycle": "Ty Ex Pr Sh 0",
    "Tank": "Ex Ty In Rm",
    "Military Jet": "Ex Sh X Ty Ty",
    "Submarine": "Gd Pr Rm Ex",
}


def ratings(thing):
    return " ".join(rank.abbreviation for rank in msgspec.structs.astuple(thing.vehicle.now))


def drive(choice="", actor="hero", **details):
    return blow("drive", actor, "", choice=choice, **details)


def end_turn(arena, **dice):
    return arena.do(NewTurn(), dice={name.replace("_", "."): die for name, die in dice.items()})


def test_the_gear_catalog_holds_the_table():
    assert len(VEHICLES) == 22
    assert {name: ratings(new_thing(name)) for name in TABLE} == TABLE


@pytest.mark.parametrize(("name", "areas"), [("Van", 4), ("Speedboat", 7), ("Private Plane", 25)])
def test_land_and_water_go_by_one_table_of_speeds_and_air_by_another(name, areas):
    assert top_pace(new_thing(name).vehicle) == areas


def test_it_gains_two_areas_a_turn_and_sheds_two_ranks():
    arena = vehicle(Arena(), "Police Car", "hero")
    assert [arena.new_turn().do(drive()).van.vehicle.pace for _ in range(4)] == [2, 4, 5, 5]
    assert arena.do(drive("slower")).van.vehicle.pace == 3


def test_it_gains_speed_once_a_turn():
    arena = vehicle(Arena(), "Van", "hero").new_turn()
    assert arena.do(drive()).do(drive()).van.vehicle.pace == 2


@pytest.mark.parametrize(
    ("agility", "talents", "column"),
    [
        (6, [], Rank.TYPICAL),
        (30, [], Rank.GOOD),
        (30, ["Pilot / Land"], Rank.EXCELLENT),
        (30, ["Pilot / Air"], Rank.GOOD),
    ],
)
def test_control_is_the_lower_of_agility_and_control_with_the_right_talent(
    agility, talents, column
):
    arena = vehicle(Arena(hero(agility=agility, talents=talents)), "Police Car", "hero", pace=4)
    assert arena.do(drive("turn"), attack=RED).the(Steered).roll.feat.column is column


@pytest.mark.parametrize("maneuver", ["stop", "turn", "stunt"])
@pytest.mark.parametrize(("die", "lost"), [(WHITE, True), (GREEN, False)])
def test_a_maneuver_needs_green(maneuver, die, lost):
    van = vehicle(Arena(), "Police Car", "hero", pace=4).do(drive(maneuver), attack=die).van.vehicle
    assert (van.out_of_control, van.pace) == (lost, 0 if maneuver == "stop" and not lost else 4)


@pytest.mark.parametrize(("die", "lost"), [(GREEN, True), (YELLOW, False)])
def test_speeding_is_one_rank_over_and_a_color_harder(die, lost):
    van = vehicle(Arena(), "Police Car", "hero", pace=5).do(drive("speed"), attack=die).van.vehicle
    assert (van.pace, van.out_of_control) == (6, lost)


def test_occupants_move_with_it_and_no_farther_than_it_goes():
    arena = on_map(Arena(hero(), hero("pal"), foe()), hero="A1", pal="A1", foe="A1")
    vehicle(arena, "Van", "hero", "pal", at="A1")
    refused(arena, drive(places=("D1",)), "goes 2 areas")
    arena.do(drive(places=("C1",)))
    assert [where(arena, key) for key in ("van", "hero", "pal", "foe")] == ["C1", "C1", "C1", "A1"]
    assert on_map(arena, pal="A2").van.vehicle.aboard == ("hero",)
    assert where(on_map(arena, hero="E1"), "van") == "E1"


def test_the_first_aboard_drives_and_boarding_takes_no_action():
    arena = vehicle(Arena()).new_turn().do(blow("board", "foe", "van"))
    refused(arena, blow("board", "hero", "van"), "has foes in it")
    van = arena.do(blow("board", "hero", "van", force=True)).van.vehicle
    assert (van.driver, van.aboard, arena.hero.turn.acted) == ("foe", ("foe", "hero"), 0)
    refused(arena, drive(), "not driving")
    assert (arena.do(blow("get_out", "foe", "")).van.vehicle.driver, van.aboard) == ("", ("hero",))


def test_out_of_control_it_goes_straight_on_with_a_roll_each_turn():
    arena = vehicle(on_map(Arena(), hero="A1"), "Police Car", "hero", at="A1").new_turn()
    arena.do(drive(places=("B1",))).do(drive("turn"), attack=WHITE)
    refused(arena, drive(), "out of control")
    assert where(end_turn(arena, control_van=WHITE), "hero") == "D1"
    assert where(end_turn(arena, control_van=GREEN), "hero") == "D1"
    assert not arena.van.vehicle.out_of_control


def test_with_its_driver_down_it_runs_into_what_is_in_the_way():
    arena = on_map(Arena(hero(), foe(npc=True)), foe="A1").new_turn()
    thing(vehicle(arena, "Van", "foe", at="A1", pace=4), Rank.POOR, at="C1")
    end_turn(arena.treat("foe", Damage(40)), crash_van=GREEN)
    assert (arena.wall.broken, where(arena, "van"), arena.van.vehicle.pace) == (True, "E1", 2)


def test_an_aircraft_out_of_control_falls():
    arena = vehicle(Arena(), "Traffic Helicopter", "hero").new_turn().do(drive())
    arena.van.vehicle.stories = 5
    end_turn(arena.do(drive("stunt"), attack=WHITE), control_van=WHITE)
    assert arena.van.vehicle.stories == 2
    end_turn(arena, control_van=WHITE, attack_van_aboard1=GREEN)
    # Asphalt over two feet thick is Remarkable, less Feeble Protection.
    assert (arena.van.broken, arena.hero.health) == (True, 40 - 28)


@pytest.mark.parametrize(("die", "through"), [(GREEN, False), (YELLOW, True)])
def test_a_crash_rolls_the_lower_of_body_and_speed_against_the_material(die, through):
    arena = thing(vehicle(Arena(), "Security Limousine", pace=4), Rank.GOOD)
    assert arena.do(Crash("van", "wall"), crash=die).the(Crashed).roll.feat.column is Rank.GOOD
    assert (arena.wall.broken, arena.van.vehicle.pace) == (through, 4 if through else 0)


@pytest.mark.parametrize(
    ("name", "pace", "material", "column", "damage"),
    [("Sedan", 4, Rank.REMARKABLE, Rank.REMARKABLE, 26), ("Sports Car", 5, Rank.GOOD, 5, 16)],
)
def test_stopped_each_occupant_is_attacked_on_the_higher_of_material_and_speed(
    name, pace, material, column, damage
):
    arena = vehicle(Arena(), name, "hero", "foe", pace=pace)
    arena.do(
        Crash("van", material=material), dice={"attack.aboard1": GREEN, "attack.aboard2": WHITE}
    )
    assert arena.all(Attacked)[0].roll.feat.column == column
    assert (arena.hero.health, arena.foe.health) == (40 - damage, 40)


def test_ramming_is_a_charge_at_one_column_more_and_then_a_crash():
    arena = vehicle(Arena(hero(), foe(powers={"Body Armor": 6})), "Tractor-Trailer", "hero", pace=2)
    hit = arena.do(blow("ram"), attack=GREEN, crash=GREEN).the(Attacked)
    # Four areas a turn is Good, which is under its Body: 10, and 2 for each area.
    assert (hit.roll.feat.base, columns(hit.roll), hit.damage) == (Rank.GOOD, 1, 18)
    assert (arena.the(Crashed).material, arena.hero.health) == (Rank.TYPICAL, 40)


def test_ramming_a_wall_is_only_a_crash():
    arena = thing(vehicle(Arena(), "Van", "hero", pace=4), Rank.TYPICAL)
    assert arena.do(blow("ram", target="wall"), crash=GREEN).wall.broken


@pytest.mark.parametrize(
    ("die", "effect", "health"), [(GREEN, "miss", 40), (YELLOW, "bullseye", 34)]
)
def test_hitting_an_occupant_needs_a_bullseye_and_protection_is_armor(die, effect, health):
    arena = vehicle(Arena(hero(gear=["Rifle"]), foe()), "Sedan", "foe")
    assert arena.do(blow("Rifle"), attack=die).the(Attacked).effect is Effect(effect)
    assert arena.foe.health == health


def test_those_inside_together_fight_as_usual():
    assert vehicle(Arena(), "Van", "foe", "hero").do(blow("punch"), attack=GREEN).foe.health == 30


@pytest.mark.parametrize(
    ("strength", "die", "after", "rolls", "passes"),
    [
        (20, WHITE, "Pr Ty Ty Fe", False, False),
        (20, GREEN, "Pr Gd Gd Pr", True, False),
        (20, YELLOW, "Ty Ty Gd Pr", True, False),
        (20, RED, "Ty Gd Ty Pr", False, True),
        (10, WHITE, "Pr Gd Gd Pr", True, False),
        (10, GREEN, "Ty Ty Gd Pr", True, False),
        (10, YELLOW, "Ty Gd Ty Pr", False, True),
        (10, RED, "Ty Gd Gd Pr", False, True),
        (6, WHITE, "Pr Gd Gd Pr", True, True),
        (6, GREEN, "Ty Gd Ty Pr", True, False),
        (6, YELLOW, "Ty Gd Gd Pr", False, False),
        (6, RED, "Ty Gd Gd Pr", False, False),
    ],
)
def test_a_hit_compares_the_damage_with_body(strength, die, after, rolls, passes):
    arena = vehicle(Arena(hero(strength=strength), foe()), "Sedan", "foe", pace=3)
    control = {"control": RED} if rolls else {}
    arena.do(blow("punch", target="van"), attack=GREEN, body=die, **control)
    assert ratings(arena.van) == after
    assert arena.foe.health == 40 - (strength - 4) * passes
    assert arena.van.vehicle.out_of_control is ((strength, die) == (20, WHITE))


def test_a_miss_does_nothing_to_it():
    assert not vehicle(Arena()).do(blow("punch", target="van"), attack=WHITE).all(Dented)


def test_under_feeble_control_is_lost_speed_stops_it_and_body_wrecks_it():
    def hit(die, **weak):
        arena = vehicle(Arena(hero(strength=20), foe()), "Sedan", "foe", pace=1, **weak)
        return arena.do(blow("punch", target="van"), attack=GREEN, body=die).van

    assert hit(GREEN, control=Rank.FEEBLE).vehicle.out_of_control
    assert hit(YELLOW, speed=Rank.FEEBLE).vehicle.pace == 0
    assert hit(RED, body=Rank.FEEBLE).broken


def chase(arena, quarry="van", gap=3, **gaps):
    race = Chase(quarry=quarry, gaps=gaps or {"hero": gap}, escape_past=6)
    return put(arena.new_turn(), "race", race)


def test_the_gap_changes_by_the_difference_in_speed_until_the_quarry_escapes():
    arena = chase(vehicle(Arena(), "Van", "foe"))
    # Good Strength runs 2 areas, and the van makes 2, 4 and 4.
    assert [arena.new_turn().race.gap for _ in range(3)] == [3, 5, 7]
    assert (arena.race.end, arena.conditions("foe")) == ("escaped", {"fled"})


def test_a_flier_takes_part_at_their_own_speed_and_at_0_they_meet():
    arena = Arena(hero(), hero("bird", powers={"Flight": 6}), foe())
    chase(vehicle(arena, "Van", "foe", pace=4), hero=4, bird=4).new_turn()
    assert arena.race.gaps == {"hero": 6, "bird": 2}
    assert arena.new_turn().race.end == "caught"


def test_pursuers_are_taken_in_the_fights_order_however_they_were_stored():
    arena = Arena(hero(), hero("bird"), foe())
    chase(vehicle(arena, "Van", "foe"), bird=3, hero=3).new_turn()
    assert list(arena.race.gaps) == ["hero", "bird"]


@pytest.mark.parametrize(
    ("own", "theirs", "gap"), [(RED, RED, 5), (WHITE, RED, 1), (RED, WHITE, 7), (WHITE, WHITE, 3)]
)
def test_the_quarry_may_force_a_roll_and_whoever_fails_loses_the_move(own, theirs, gap):
    arena = chase(vehicle(Arena(), "Van", "foe", pace=4))
    refused(arena, blow("swerve", target=""), "Nobody is chasing")
    assert (
        arena.do(blow("swerve", "foe", ""), attack=own, control=theirs).new_turn().race.gap == gap
    )


def test_the_gap_is_the_range():
    arena = chase(Arena(hero(gear=["Rifle"]), foe()), "foe")
    assert columns(arena.do(blow("Rifle"), attack=WHITE).the(Attacked).roll) == -2


def test_no_blow_or_ram_crosses_the_gap():
    arena = chase(vehicle(Arena(), "Van", "hero", pace=4), "foe")
    refused(arena, blow("grapple"), "Catch up first")
    refused(arena, blow("ram"), "Catch up first")


def test_a_hostage_in_a_van_that_escapes_is_carried_off():
    arena = vehicle(Arena(hero(), foe(), bystander()), pace=4).do(blow("hostage", "foe", "clerk"))
    chase(arena.do(blow("board", "foe", "van")), gap=6).new_turn()
    assert arena.conditions("clerk") == {"carried_off"}
    refused(arena, blow("punch", target="van"), "already gone")


def test_with_nobody_following_a_chase_is_off_and_nobody_has_fled():
    arena = chase(Arena(hero(), foe()), "foe")
    arena.fight.remove(arena.hero)
    assert (arena.new_turn().race.end, arena.foe.withdrawn) == ("called_off", None)


def test_a_failed_dodge_gives_no_hold_on_someone_inside():
    arena = vehicle(Arena(hero(), foe(habits={"defense": "dodge"})), "Tank", "foe")
    assert arena.do(blow("grapple"), defense=WHITE, attack=GREEN).foe.hold is None


def test_getting_out_of_an_aircraft_is_a_fall():
    arena = vehicle(Arena(), "Traffic Helicopter", "hero").do(drive())
    assert arena.do(blow("get_out", target="")).hero.turn.fall.stories == 40
