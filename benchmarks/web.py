"""Pages, actions and streams against a real server on this computer: `uv run benchmarks/web.py`.

It needs Linux, for /proc, and Chromium on the PATH.
"""

import gzip
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from playwright.sync_api import sync_playwright
from tables import Table, lay_table, session_of

from uhweb.accounts.tokens import create_token

HOST = "127.0.0.1"
ROUNDS = 40
WATCHERS = 6
STREAMS = 1000

# Notes the time of each morph, on a clock that all the browsers share.
NOTE_MORPHS = "document.addEventListener('page:morphed', () => (window.morphedAt = Date.now()))"


class Site:
    def __init__(self) -> None:
        command = [sys.executable, "-m", "uhweb", "--port", "0", "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])

    def call(self, path: str, headers: dict[str, str], body: str | None = None) -> bytes:
        line = HTTPConnection(HOST, self.port)
        line.request("POST" if body else "GET", path, body, headers | {"Accept-Encoding": "gzip"})
        reply = line.getresponse()
        assert reply.status == 200, (path, reply.status)
        return reply.read()

    def status(self, name: str) -> int:
        return int(
            re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]
        )


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def attacker(site: Site, table: Table) -> Callable[[], object]:
    token = create_token(user=table.judge.user, label="Benchmark")
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    ids = f'"attacker": "{table.fighters[-1]}", "target": "{table.fighters[0]}"'
    body = f'{{{ids}, "damage": 0, "defense": "none", "force": true, "dice": {{"attack": 60}}}}'
    return lambda: site.call(f"/api/v1/encounters/{table.encounter.pk}/attacks/", headers, body)


def time_pages(site: Site, table: Table) -> dict[str, float]:
    judge, player = (
        {"Cookie": f"sessionid={session_of(seat)}", "X-Live-Refresh": "true"}
        for seat in (table.judge, table.player)
    )
    tracker, campaign = table.encounter.get_absolute_url(), table.judge.campaign.get_absolute_url()
    work = {
        "Bare signed-in view": lambda: site.call(f"{campaign}revision/", judge),
        "Tracker, Judge": lambda: site.call(tracker, judge),
        "Tracker, player": lambda: site.call(tracker, player),
        "Sheet": lambda: site.call(table.hero.get_absolute_url(), player),
        "Roster": lambda: site.call(f"{campaign}roster/", judge),
        "An attack": attacker(site, table),
    }
    return {name: milliseconds(do) for name, do in work.items()}


def time_delivery(site: Site, table: Table) -> None:
    origin, attack, delays = f"http://{HOST}:{site.port}", attacker(site, table), []
    cookie = {"name": "sessionid", "value": session_of(table.player), "url": origin}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_context().new_page() for _ in range(WATCHERS)]
        for page in pages:
            page.context.add_cookies([cookie])
            page.goto(origin + table.encounter.get_absolute_url())
            page.evaluate(NOTE_MORPHS)
        scripts = pages[0].evaluate("[...document.scripts].map((s) => new URL(s.src).pathname)")
        for _ in range(ROUNDS):
            time.sleep(0.3)
            start = time.time() * 1000
            attack()
            time.sleep(0.6)  # Asking sooner would take the processor from the pages.
            for page in pages:
                while page.evaluate("window.morphedAt ?? 0") < start:
                    time.sleep(0.1)
            delays += (page.evaluate("window.morphedAt") - start for page in pages)
    worst = quantiles(delays, n=20)[-1]
    print(f"Action to changed page: median {median(delays):.0f} ms, p95 {worst:.0f} ms")
    sent = [site.call(path, {}) for path in scripts]
    sizes = [sum(map(len, files)) / 1000 for files in (sent, map(gzip.compress, sent))]
    print(f"JavaScript on the tracker: {sizes[0]:.0f} KB as sent, {sizes[1]:.0f} KB compressed")


def hold_streams(site: Site, table: Table) -> None:
    path, lines = f"{table.judge.campaign.get_absolute_url()}stream/", []
    cookie = f"sessionid={session_of(table.player)}"
    request = f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nCookie: {cookie}\r\n\r\n"
    for _ in range(STREAMS):
        lines.append(socket.create_connection((HOST, site.port)))
        lines[-1].sendall(request.encode())
        assert b" 200 " in lines[-1].recv(1000)
    time.sleep(2)
    megabytes = site.status("VmRSS") / 1024
    print(f"{STREAMS:,} streams: {megabytes:.0f} MB, {site.status('Threads')} threads")
    for line in lines:
        line.close()


def main() -> None:
    usual = lay_table(combatants=20, characters=200, entries=10_000)
    large = lay_table(combatants=200, characters=2000, entries=100_000)
    site = Site()
    try:
        hold_streams(site, usual)
        small, big = time_pages(site, usual), time_pages(site, large)
        bare = small["Bare signed-in view"]
        for name, taken in small.items():
            print(
                f"{name}: {taken:.1f} ms, {taken / bare:.1f} times bare; "
                f"{big[name]:.1f} ms at ten times the size"
            )
        time_delivery(site, usual)
    finally:
        site.process.terminate()


if __name__ == "__main__":
    main()
