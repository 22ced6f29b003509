import os
from collections import deque

import msgspec
import psutil
import pytest
from msgspec.structs import replace

from rules.odds import processes, simulation
from rules.odds.processes import hand_over, shared_endings, spare_cores, start_worker
from rules.odds.simulation import Job, Simulation, Tally, simulate, tallied
from rules.odds.snapshot import snapshot_of
from tests.rules.combat.arena import Arena, foe, hero


@pytest.fixture
def job():
    heroes = hero(powers={"Duplication": 30}), hero("ally", powers={"Webbing": 30, "Growth": 30})
    foes = foe(powers={"Mind Control": 30}), foe("other", strength=30, gear=["Grenade"])
    return Job(snapshot=snapshot_of(Arena(*heroes, *foes).fight), fights=20, seed=5)


@pytest.fixture
def helpers(monkeypatch):
    """Every run counts as long, and these are the processes that it starts."""
    started = []

    def start(*arguments):
        started.append(start_worker(*arguments))
        return started[-1]

    monkeypatch.setattr(processes, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(processes, "SECONDS_A_PROCESS", 1e-9)
    monkeypatch.setattr(processes, "start_worker", start)
    return started


def last(tallies):
    return deque(tallies, maxlen=1)[0]


def test_a_fight_goes_the_same_way_whatever_was_played_before_it(job):
    def endings(numbers):
        play = Simulation(job).play
        return {number: replace(play(number), moves_used={}) for number in numbers}

    assert endings(range(20)) == endings(reversed(range(20)))


@pytest.mark.parametrize("work", [simulation.MAX_WORK, 1500])
def test_three_cores_give_the_answer_of_one(job, helpers, monkeypatch, work):
    monkeypatch.setattr(simulation, "MAX_WORK", work)
    alone, played, play = last(simulate(job)), [], Simulation.play
    monkeypatch.setattr(Simulation, "play", lambda self, n: played.append(n) or play(self, n))
    assert last(tallied(job, shared_endings(job, 3))) == alone
    assert (alone.fights < 20) is (work == 1500)
    assert played == [0, *range(1, min(alone.fights + 1, 20), 3)]
    assert [helper.poll() is None for helper in helpers] == [False, False]


def test_the_fights_of_a_helper_that_dies_or_never_starts_are_still_played(
    job, helpers, monkeypatch
):
    def start_badly(*arguments):
        if helpers:
            raise OSError
        helpers.append(start_worker(*arguments))
        helpers[0].kill()
        return helpers[0]

    monkeypatch.setattr(processes, "start_worker", start_badly)
    assert last(tallied(job, shared_endings(job, 3))) == last(simulate(job))


def test_a_short_run_starts_no_helper(job, helpers, monkeypatch):
    monkeypatch.setattr(processes, "SECONDS_A_PROCESS", 3600)
    assert (len(list(shared_endings(job, 8))), helpers) == (20, [])


def test_a_worker_started_with_no_arguments_ends_on_the_whole_tally(job):
    with start_worker() as worker:
        hand_over(job, worker)
        lines = worker.stdout.read().splitlines()
    assert msgspec.json.decode(lines[-1], type=Tally) == last(simulate(job))


@pytest.mark.parametrize("end", ["killed", "unread"])
def test_helpers_have_a_low_priority_and_end_with_their_worker(job, end):
    with start_worker("--cores=2") as worker:
        hand_over(replace(job, fights=10_000), worker)
        # On Windows, a virtual environment's python is a launcher with a child of its own.
        family = []
        while not any("--step=2" in each.cmdline() for each in family):
            assert worker.stdout.readline()
            family = psutil.Process(worker.pid).children(recursive=True)
        if hasattr(os, "nice"):
            assert all(each.nice() >= 10 for each in family)
        worker.kill() if end == "killed" else worker.stdout.close()
    for each in family:
        assert has_ended(each)


def has_ended(process):
    """In a container there may be nobody to collect it."""
    for _ in range(300):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            process.wait(0.1)
        except psutil.TimeoutExpired:
            continue
        except psutil.NoSuchProcess:
            return True
    return False


@pytest.mark.parametrize(
    ("cores", "quota", "spare"),
    [(1, None, 1), (8, None, 7), (8, "max 100000", 7), (64, "400000 100000", 3), (8, "5 100", 1)],
)
def test_one_core_is_left_to_the_site(cores, quota, spare, monkeypatch, tmp_path):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.setattr(processes, "CPU_QUOTA", tmp_path / "cpu.max")
    if quota:
        processes.CPU_QUOTA.write_text(quota)
    assert spare_cores() == spare
