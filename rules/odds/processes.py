"""Starting the processes that play fights, and sharing a long run among them.

Each fight has its own seed and is tallied in order, so any number of cores gives the same answer.
"""

import os
import subprocess
import sys
import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path

import msgspec

from rules.odds.simulation import Ending, Job, Simulation

TRIAL_SECONDS = 0.2
"""How long a run goes alone, to give a first verdict and to learn how long the rest will take."""
SECONDS_A_PROCESS = 0.5
"""About what it costs to start one, so none is started for less work than this."""
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")

Worker = subprocess.Popen[bytes]


def spare_cores() -> int:
    """Every core that this process may use but one, which is left to the site. At least one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A container sees all of its host's cores, whatever its share of them.
    with suppress(OSError, ValueError):
        quota, period = map(int, CPU_QUOTA.read_text(encoding="ascii").split())
        cores = min(cores or 1, quota // period)
    return max((cores or 1) - 1, 1)


def start_worker(*arguments: str) -> Worker:
    """It waits to be handed its job. Except on Windows, it lowers its own priority."""
    # -P keeps a stray `rules` folder in the working directory from standing in for ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "rules.odds.worker", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def hand_over(job: object, worker: Worker) -> None:
    assert worker.stdin
    with worker.stdin:
        worker.stdin.write(msgspec.json.encode(job))


def shared_endings(job: Job, cores: int) -> Generator[Ending]:
    """Each fight's, in order. After a trial, this process and its helpers take them by turns."""
    simulation, played = Simulation(job), 0
    began, spent = time.monotonic(), 0.0
    while played < job.fights and (not played or spent < TRIAL_SECONDS):
        yield simulation.play(played)
        played, spent = played + 1, time.monotonic() - began
    left = job.fights - played
    worth_starting = int(spent / max(played, 1) * left / SECONDS_A_PROCESS)
    with ExitStack() as stack:
        helpers = _start_helpers(stack, job, played, min(cores, left, worth_starting))
        for number, helper in zip(range(played, job.fights), cycle([None, *helpers])):
            line = helper.stdout.readline() if helper and helper.stdout else b""
            if line.endswith(b"\n"):
                yield msgspec.json.decode(line, type=Ending)
            else:
                yield simulation.play(number)


def _start_helpers(stack: ExitStack, job: Job, first: int, hands: int) -> list[Worker | None]:
    """The fights of one that does not start, or that dies, fall to this process."""
    helpers: list[Worker | None] = [None] * (hands - 1)
    for index in range(hands - 1):
        with suppress(OSError):
            helper = start_worker(f"--first={first + index + 1}", f"--step={hands}")
            helpers[index] = stack.enter_context(helper)
            stack.callback(helper.kill)
    # Only now, since a long job cannot be handed over until its helper is ready to read.
    for helper in filter(None, helpers):
        with suppress(OSError):
            hand_over(job, helper)
    return helpers
