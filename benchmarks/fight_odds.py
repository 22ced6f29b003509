"""How fast the engine plays whole fights on one core: `uv run benchmarks/fight_odds.py`.

Name git revisions to compare with, as in `fight_odds.py HEAD~3`. Each plays in a process of its
own, and they take short turns, so that a machine whose speed wanders treats them all alike.
"""

import io
import os
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.contrib.auth.models import User

from combat.models import Encounter
from combat.table import load_table
from rules.attack_forms import AttackForm
from rules.build import Build, Power
from rules.combat.state import FIGHTING_SIDES
from rules.mechanics import Strike
from rules.odds.processes import hand_over, spare_cores, start_worker
from rules.odds.simulation import Job, Tally
from rules.odds.snapshot import Entry, Snapshot, snapshot_of
from rules.stats import ABILITIES, Stat
from uhweb.sample import create_sample_campaign

HERE = Path(__file__).resolve().parent
CHECKOUT = "This checkout"
ROUNDS = 100


def duel() -> Snapshot:
    strong = dict.fromkeys((Stat.FIGHTING, Stat.AGILITY, Stat.STRENGTH), 30)
    blow = Power(name="Haymaker", number=50, mechanics=(Strike(AttackForm.BLUNT),))
    build = Build(abilities=dict.fromkeys(ABILITIES, 10) | strong, powers=(blow,))
    return Snapshot(
        entries=tuple(Entry(name=side, side=side, build=build) for side in FIGHTING_SIDES)
    )


def four_on_four() -> Snapshot:
    """The foes of the sample campaign's first fight, but for the one who starts it hidden."""
    seat = create_sample_campaign(user=User.objects.create_user("judge"))
    fight = load_table(Encounter.objects.get(name="Ambush at Pier 9"), seat.campaign).fight
    fight.grid, fight.spots, fight.props = None, {}, {}
    fight.fighters = {key: f for key, f in fight.fighters.items() if not f.who.hidden}
    return snapshot_of(fight)


def unpack(revision: str, folder: Path) -> Path:
    command = ["git", "-C", str(HERE.parent), "archive", "--format=zip", revision, "rules"]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command))).extractall(folder)
    return folder


def ask(player: subprocess.Popen[bytes], question: object) -> bytes:
    """Empty, from a revision that has given up."""
    assert player.stdin and player.stdout  # noqa: PT018
    with suppress(OSError):
        player.stdin.write(msgspec.json.encode(question) + b"\n")
    return player.stdout.readline()


def race(job: Job, trees: dict[str, Path]) -> dict[str, tuple[float, Tally]]:
    """The processor time and the tally of each revision that can play the job."""
    with ExitStack() as stack:
        players = {
            name: stack.enter_context(
                subprocess.Popen(
                    [sys.executable, HERE / "fight_player.py"],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": str(tree)},
                )
            )
            for name, tree in trees.items()
        }
        for question in (job, *[job.fights // ROUNDS] * ROUNDS):
            answers = {name: ask(player, question) for name, player in players.items()}
    return {
        name: msgspec.json.decode(answer, type=tuple[float, Tally])
        for name, answer in answers.items()
        if answer
    }


def report(results: dict[str, tuple[float, Tally]]) -> None:
    ours, _ = results[CHECKOUT]
    for name, (seconds, tally) in results.items():
        turns = sum(length * count for length, count in tally.turns.items()) / tally.fights
        print(
            f"  {name}: {seconds:.2f} s, "
            f"{tally.fights / seconds:,.0f} fights and {tally.attacks / seconds:,.0f} attacks "
            f"a second, {turns:.1f} turns and {tally.attacks / tally.fights:.1f} attacks each"
        )
        if name != CHECKOUT:
            print(f"    {CHECKOUT} is {seconds / ours:.2f} times as fast")


def report_the_wait(job: Job) -> None:
    """On the wall clock, from starting a worker as the site does."""
    start, cores = time.monotonic(), spare_cores()
    with start_worker(f"--cores={cores}") as worker:
        assert worker.stdout
        hand_over(job, worker)
        heard = [time.monotonic() - start for _ in worker.stdout]
    print(f"  Spare cores {cores}: first tally in {heard[0]:.2f} s, last in {heard[-1]:.2f} s")


def main() -> None:
    jobs = {
        "Duel": Job(snapshot=duel(), fights=5000),
        "Four on four": Job(snapshot=four_on_four(), fights=1000),
    }
    with TemporaryDirectory(prefix="uhweb-revisions-") as folder:
        trees = {CHECKOUT: HERE.parent}
        for number, revision in enumerate(sys.argv[1:]):
            trees[revision] = unpack(revision, Path(folder, str(number)))
        for name, job in jobs.items():
            print(f"{name}, {job.fights:,} fights", flush=True)
            report(race(job, trees))
            report_the_wait(job)


if __name__ == "__main__":
    main()
