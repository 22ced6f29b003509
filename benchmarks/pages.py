"""How long pages and an action take beside a bare view, at three sizes."""

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from live_site import REFRESH, Site, attacker, judges_hand, running_site
from tables import LARGE, USUAL, Table, lay_table, session_of

from campaigns.seats import Seat

ROUNDS = 30
BARE = "Bare signed-in view"


def time_pages(site: Site, table: Table) -> dict[str, float]:
    """Every page is timed straight after an action, as its first reader and as a later one."""
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.perf_counter()
        work()
        times[name].append(1000 * (time.perf_counter() - start))

    def reader(seat: Seat, path: str, *, refresh: bool = True) -> Callable[[], object]:
        headers = {"Cookie": f"sessionid={session_of(seat)}"}
        headers |= REFRESH if refresh else {}
        return lambda: site.call(path, headers)

    tracker, campaign = table.encounter.get_absolute_url(), table.judge.campaign.get_absolute_url()
    player, teammate = table.players[:2]
    attack, someone_else = attacker(site, table), reader(teammate, tracker)
    damage = judges_hand(site, table)
    bare, roster = (
        reader(player, f"{campaign}revision/", refresh=False),
        reader(table.judge, f"{campaign}roster/", refresh=False),
    )
    pages = {
        "Tracker, Judge": reader(table.judge, tracker),
        "Tracker, player": reader(player, tracker),
        "Full sheet": reader(player, table.hero.get_absolute_url(), refresh=False),
    }
    for _ in range(ROUNDS):
        for name, read in pages.items():
            timed(BARE, bare)
            timed("An attack", attack)
            timed(f"{name}, first reader", read)
            attack()
            someone_else()
            timed(f"{name}, later reader", read)
        timed("Roster", roster)
        timed("Damage, with the page in reply", damage)
    return {name: median(taken) for name, taken in times.items()}


def main() -> None:
    sizes = (USUAL, USUAL | {"entries": LARGE["entries"]}, LARGE)
    tables = [lay_table(**size) for size in sizes]
    with running_site() as site:
        usual, aged, large = (time_pages(site, table) for table in tables)
    print(f"{'Median ms':<32}{'Usual':>7}{'× bare':>8}{'Long journal':>14}{'Ten times':>11}")
    for name, taken in usual.items():
        ratio = taken / usual[BARE]
        print(f"{name:<32}{taken:7.1f}{ratio:8.1f}{aged[name]:14.1f}{large[name]:11.1f}")


if __name__ == "__main__":
    main()
