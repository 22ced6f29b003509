"""What another table feels during each of the longest jobs: `uv run benchmarks/long_jobs.py`.

Give a number below 1 to scale the jobs down.
"""

import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count
from threading import Event

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.core.files.base import ContentFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from imports import blocks
from live_site import HOST, Site, running_site
from tables import lay_table

from campaigns.seats import Seat
from campaigns.services import create_campaign
from characters.importing.files import read_file
from characters.importing.services import import_characters, rows_for
from rules.stats import ABILITIES
from uhweb.accounts.tokens import create_token

SCALE = float(sys.argv[1]) if sys.argv[1:] else 1
WRITERS = 21
"""At the job's own table: twice as many as PostgreSQL's pool has connections."""


def scaled(number: int) -> int:
    return max(1, round(number * SCALE))


@dataclass
class Reply:
    status: int
    seconds: float
    body: bytes


class Caller:
    def __init__(self, site: Site, seat: Seat) -> None:
        self.port, self.token = site.port, create_token(user=seat.user, label="Benchmark")

    def __call__(self, method: str, path: str, file: bytes = b"", **fields: object) -> Reply:
        body, kind = json.dumps(fields).encode(), "application/json"
        if file:
            body = encode_multipart(BOUNDARY, fields | {"file": ContentFile(file, "file")})
            kind = MULTIPART_CONTENT
        headers = {"Authorization": f"Token {self.token}", "Content-Type": kind}
        line, began = HTTPConnection(HOST, self.port), time.perf_counter()
        line.request(method, f"/api/v1/{path}/", None if method == "GET" else body, headers)
        reply = line.getresponse()
        content = reply.read()
        return Reply(reply.status, time.perf_counter() - began, content)


def largest_adventure() -> bytes:
    abilities = dict.fromkeys(ABILITIES, 10)
    npcs = [
        {"key": f"n{n}", "name": f"NPC {n}", "abilities": abilities} for n in range(scaled(200))
    ]
    foes = [{"npc": npc["key"]} for npc in npcs[:16]]
    text = "Fog lies on @Place 1. " * 40
    cues = [{"kind": "call", "stat": "intuition"}] * 40
    lists = {
        "world": [{"kind": "place", "name": f"Place {n}", "text": text} for n in range(200)],
        "notes": [{"kind": "clue", "title": f"Clue {n}", "text": text} for n in range(500)],
        "encounters": [{"name": f"Fight {n}", "combatants": foes} for n in range(60)],
    }
    keyed = {
        name: [item | {"key": f"{name}{n}"} for n, item in enumerate(items[: scaled(len(items))])]
        for name, items in lists.items()
    }
    scenes = [{"name": f"Scene {n}", "notes": text, "cues": cues} for n in range(scaled(50))]
    heading = {"format": "uhweb-adventure", "version": 1, "name": "Epic"}
    return json.dumps(heading | keyed | {"npcs": npcs, "scenes": scenes}).encode()


def repeat(call: Callable[[], Reply], pause: float, over: Event) -> list[Reply]:
    replies = [call()]
    while not over.wait(pause):
        replies.append(call())
    return replies


def summary(replies: list[Reply]) -> str:
    seconds = sorted(reply.seconds for reply in replies)
    busy = sum(reply.status == 503 for reply in replies)
    failed = sum(reply.status >= 400 for reply in replies) - busy
    times = f"median {seconds[len(seconds) // 2]:.2f} s, slowest {seconds[-1]:.2f} s"
    return f"{len(replies)} sent, {times}, {busy} busy, {failed} failed"


def measure(site: Site) -> None:
    other = lay_table(combatants=20, characters=200, entries=1000)
    big = lay_table(combatants=20, characters=scaled(9700), entries=scaled(100_000)).judge
    small = create_campaign(user=big.user, name="Imports")
    import_characters(seat=small, rows=rows_for(small, read_file(blocks(scaled(1000))).readings))
    judge, neighbor, numbers = Caller(site, big), Caller(site, other.judge), count()
    fight, here = f"encounters/{other.encounter.pk}", f"campaigns/{small.campaign.pk}"
    blow = {"attacker": other.fighters[0], "target": other.fighters[-1], "damage": 0}
    blow |= {"defense": "none", "force": True, "dice": {"attack": 60, "check": 99}}

    def during(name: str, job: Callable[[], Reply], writers: int = 0) -> Reply:
        over = Event()
        with ThreadPoolExecutor(writers + 2) as pool:
            acts = pool.submit(
                repeat, lambda: neighbor("POST", f"{fight}/attacks", **blow), 0.3, over
            )
            reads = pool.submit(repeat, lambda: neighbor("GET", fight), 0.3, over)
            crowd = []
            for _ in range(writers):
                rename = lambda: judge("PATCH", here, name=f"Imports {next(numbers)}")  # noqa: E731
                crowd.append(pool.submit(repeat, rename, 3, over))
                time.sleep(3 / writers)
            try:
                done = job()
            finally:
                over.set()
        print(f"{name}: {done.seconds:.1f} s, {len(done.body) / 1e6:.1f} MB, status {done.status}")
        print("  Another table's attacks:", summary(acts.result()))
        print("  Its reads:", summary(reads.result()), flush=True)
        if crowd:
            print("  The job's own table:", summary([r for each in crowd for r in each.result()]))
        return done

    print(f"On {connection.vendor}")
    during("No job", lambda: time.sleep(3) or Reply(200, 3, b""))
    sheets = blocks(scaled(5000)).replace(b"-20", b"-30")
    during(
        "Import characters",
        lambda: judge("POST", f"{here}/characters/import", sheets, existing="replace"),
        WRITERS,
    )
    saved = small.campaign.entries.filter(changes__kind="character").latest("sequence")
    during("Undo that", lambda: judge("POST", f"{here}/undo", entry=str(saved.pk)), WRITERS)
    epic = largest_adventure()
    during("Import an adventure", lambda: judge("POST", f"{here}/adventures/import", epic), WRITERS)
    there = f"campaigns/{big.campaign.pk}"
    file = during("Export a campaign", lambda: judge("GET", f"{there}/file")).body
    during("Import it", lambda: judge("POST", "campaigns/from-file", file))
    during("Delete it", lambda: judge("POST", f"{there}/delete", name=big.campaign.name))


if __name__ == "__main__":
    with running_site() as running:
        measure(running)
