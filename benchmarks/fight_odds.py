"""How fast the combat engine plays whole fights on one core: `uv run benchmarks/fight_odds.py`."""

import time
from collections import deque

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.contrib.auth.models import User

from combat.models import Encounter
from combat.table import load_table
from rules.attack_forms import AttackForm
from rules.build import Build, Power
from rules.combat.state import FIGHTING_SIDES
from rules.mechanics import Strike
from rules.odds.simulation import Job, Tally, simulate
from rules.odds.snapshot import Entry, Snapshot, snapshot_of
from rules.stats import ABILITIES, Stat
from uhweb.sample import create_sample_campaign

ROUNDS = 5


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


def timed(job: Job) -> tuple[float, Tally]:
    start = time.process_time()
    (tally,) = deque(simulate(job), maxlen=1)
    return time.process_time() - start, tally


def main() -> None:
    for name, snapshot in (("Duel", duel()), ("Four on four", four_on_four())):
        runs = sorted((timed(Job(snapshot=snapshot)) for _ in range(ROUNDS)), key=lambda r: r[0])
        seconds, tally = runs[ROUNDS // 2]
        turns = sum(length * count for length, count in tally.turns.items()) / tally.fights
        print(
            f"{name}: {tally.fights:,} fights in {seconds:.2f} s, "
            f"{tally.fights / seconds:,.0f} fights and {tally.attacks / seconds:,.0f} attacks "
            f"a second, {turns:.1f} turns and {tally.attacks / tally.fights:.1f} attacks each"
        )


if __name__ == "__main__":
    main()
