from math import sqrt

import msgspec
import pytest

from rules.combat.state import Defense, Habits, InitiativeMode, Side
from rules.harm.vitals import State, Vitals
from rules.odds import simulation
from rules.odds.forecast import forecast_of, share_of
from rules.odds.simulation import Job, Tally
from rules.odds.snapshot import Entry, Snapshot
from tests.factories import make_build
from tests.rules.odds.playing import tally_of

NO_TRICKS = Habits(defense=Defense.NONE, attacks=1)


def job_of(hero, foe, *, fights=2000, seed=1, karma=False, snapshot=None, **both):
    entries = tuple(
        Entry(name=side.value, side=side, build=make_build(**build), **both)
        for side, build in ((Side.HEROES, hero), (Side.FOES, foe))
    )
    snapshot = Snapshot(entries=entries, **snapshot or {})
    return Job(snapshot=snapshot, fights=fights, seed=seed, karma=karma)


def assert_near(count, total, chance):
    assert abs(count / total - chance) < 3.5 * sqrt(chance * (1 - chance) / total)


def test_a_mirror_match_comes_out_even():
    twin = {"fighting": 30, "strength": 30}
    tally = tally_of(job_of(twin, twin))
    assert_near(tally.wins[Side.HEROES], tally.fights - tally.draws, 0.5)


def test_a_duel_matches_the_odds_worked_out_by_hand():
    """One hit drops either. Remarkable lands 65%, Typical 50%, and both swing at once."""
    hero, foe = ({"off": off, "upr": 100} for off in (30, 6))
    at_once = {"initiative": InitiativeMode.SIMULTANEOUS}
    tally = tally_of(job_of(hero, foe, snapshot=at_once, habits=NO_TRICKS, is_npc=True))
    decisive = 1 - 0.35 * 0.5
    assert_near(tally.wins[Side.HEROES], 2000, 0.65 * 0.5 / decisive)
    assert_near(tally.wins[Side.FOES], 2000, 0.35 * 0.5 / decisive)
    assert_near(tally.draws, 2000, 0.65 * 0.5 / decisive)
    assert_near(tally.turns[1], 2000, decisive)


def test_a_seed_repeats_a_run_even_through_json():
    job = job_of({"strength": 20}, {}, fights=50)
    again = msgspec.json.decode(msgspec.json.encode(job), type=Job)
    other = msgspec.structs.replace(job, seed=2)
    assert tally_of(job) == tally_of(again) != tally_of(other)


def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw_at_once():
    tank = {"powers": {"Body Armor": 10}}
    job = job_of(tank, tank)
    tally = tally_of(job)
    assert (tally.draws, tally.attacks) == (2000, 0)
    assert forecast_of(job, tally).verdict == "stalemate"


def test_it_starts_from_the_present_state():
    job = job_of({}, {}, fights=10)
    hero, foe = job.snapshot.entries
    fallen = msgspec.structs.replace(hero, vitals=Vitals(damage=40, state=State.DYING))
    tally = tally_of(msgspec.structs.replace(job, snapshot=Snapshot(entries=(fallen, foe))))
    assert (tally.wins[Side.FOES], tally.dying) == (10, {"heroes": 10})


def test_karma_keeps_a_beaten_hero_from_dying():
    duel = {"hero": {}, "foe": {"fighting": 100, "strength": 100}, "fights": 300}
    entries = job_of(**duel).snapshot.entries
    rich = Snapshot(entries=(msgspec.structs.replace(entries[0], karma=59), entries[1]))
    without, spending = (tally_of(Job(snapshot=rich, fights=300, karma=k)) for k in (False, True))
    # Good Endurance is white on 1 to 45, which 45 Karma always buys off.
    assert_near(without.dying["heroes"], without.down["heroes"], 0.45)
    assert "heroes" not in spending.dying


def test_the_work_is_capped_and_an_unfinished_fight_is_not_counted(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_WORK", 200)
    tally = tally_of(job_of({}, {}))
    assert tally.actions == 100
    assert 0 < tally.fights == sum(tally.wins.values()) < 10


def test_the_forecast_names_the_powers_that_went_unused():
    hero = {"powers": {"Flight": 30, "Body Armor": 6, "Force Blast": 40, "Paralyzing Touch": 20}}
    job = job_of(hero, {}, fights=100)
    forecast = forecast_of(job, tally_of(job))
    assert [unused.powers for unused in forecast.unused] == [("Flight", "Paralyzing Touch")]
    assert sum(bar.percent for bar in forecast.lengths) == pytest.approx(100)


@pytest.mark.parametrize(
    ("wins", "dying", "verdict"),
    [(90, 10, "easy"), (90, 11, "favorable"), (90, 36, "even"), (34, 0, "hard"), (14, 0, "deadly")],
)
def test_the_verdict_weighs_winning_and_dying(wins, dying, verdict):
    won = {Side.HEROES: wins, Side.FOES: 100 - wins}
    tally = Tally(fights=100, wins=won, turns={1: 100}, dying={"heroes": dying})
    assert forecast_of(job_of({}, {}), tally).verdict == verdict


def test_the_margin_is_three_points_at_even_odds_and_never_none():
    assert share_of("", 500, 1000).margin == pytest.approx(3.09, abs=0.01)
    assert share_of("", 1000, 1000).margin == pytest.approx(0.38, abs=0.01)
