import pytest

from rules.areas import Area, Cell, Grid, Spot, Terrain
from rules.editions import CORE
from rules.errors import RuleError
from rules.events import Who
from rules.harm.vitals import Body, Vitals
from rules.profile import compile_profile
from rules.reach import Pace, paces_of, within_reach
from tests.factories import make_build

COUNTED, MEASURED = Grid(8, 6), Grid(8, 6, ruler=True)


def at(name, height=0):
    return COUNTED.named(name).middle(height)


@pytest.mark.parametrize(
    ("there", "counted", "measured"),
    [
        (at("A1"), 0, 0),
        (at("B2"), 1, 1.4),
        (at("E4"), 4, 5),
        (at("A1", 9), 0, 0.9),
        (at("A1", 10), 1, 1),
        (at("D1", 40), 4, 5),
    ],
)
def test_distance_is_counted_in_areas_or_measured_by_ruler(there, counted, measured):
    assert COUNTED.distance(at("A1"), there) == counted
    assert MEASURED.distance(at("A1"), there) == measured


def test_by_ruler_range_rounds_up_and_a_charge_down():
    here, there = Spot(1, 1), Spot(3.6, 1)
    assert (MEASURED.range_between(here, there), MEASURED.charge_between(here, there)) == (3, 2)
    close = Spot(1.5, 1)
    assert (MEASURED.range_between(here, close), MEASURED.charge_between(here, close)) == (0, 1)


def test_two_corners_name_a_block_either_way_round():
    assert [cell.name for cell in COUNTED.block("c2 - b1")] == ["B1", "C1", "B2", "C2"]


@pytest.mark.parametrize("name", ["", "I1", "A7", "A0", "1A", "A1-", "A1-B2-C3", "A²"])
def test_an_area_that_is_not_on_the_map_is_refused(name):
    with pytest.raises(RuleError, match="from A1 to H6"):
        COUNTED.block(name)


@pytest.mark.parametrize(
    ("heading", "areas", "lands"),
    [((1, 0), 1, "D3"), ((3, 3), 2, "E5"), ((-2, 0), 9, "A3"), ((1, -1), 9, "E1")],
)
def test_a_slam_goes_straight_and_stops_at_the_edge(heading, areas, lands):
    assert COUNTED.thrown(at("C3"), heading, areas) == at(lands)


def test_by_ruler_a_slam_goes_its_exact_length():
    assert MEASURED.thrown(Spot(1, 1, 2), (3, 4), 5) == Spot(4, 5, 2)


def paces(**sheet):
    body = Body(Who("", ""), compile_profile(make_build(**sheet)), Vitals())
    return paces_of(body, CORE)


@pytest.mark.parametrize(
    ("strength", "run", "in_clutter"), [(2, 0.5, 0), (4, 1, 0.5), (6, 2, 1), (20, 2, 2), (30, 3, 2)]
)
def test_running_follows_table_6_and_drops_a_rank_in_clutter(strength, run, in_clutter):
    (on_foot,) = paces(strength=strength)
    assert (on_foot.open, on_foot.clutter) == (run, in_clutter)


def test_a_flier_is_held_to_land_speed_in_clutter():
    flight = paces(powers={"Flight": 30})[1]
    assert flight.text(set(Terrain)) == "15 areas by Flight (6 in clutter)"


def reached(grid, start, pace):
    return {cell.name for cell in within_reach(grid, start, pace)}


def test_the_slowest_terrain_entered_limits_the_turn():
    street = Grid(6, 1, areas={"C1": Area(terrain=Terrain.CLUTTER)})
    assert reached(street, at("A1"), Pace("", 3, 2, 1)) == {"A1", "B1", "C1"}
    assert reached(street, at("A1", 10), Pace("", 3, 2, 1)) == {"A1", "B1", "C1", "D1"}


def test_going_around_clutter_keeps_full_speed():
    yard = Grid(6, 2, areas={"C1": Area(terrain=Terrain.CLUTTER)})
    assert Cell(3, 0) in within_reach(yard, at("A1"), Pace("", 3, 2, 1))
    assert Cell(4, 0) not in within_reach(yard, at("A1"), Pace("", 3, 2, 1))
