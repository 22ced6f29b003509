"""A real uhweb on the scratch site's data, and a client for it."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import cycle
from secrets import token_hex
from uuid import UUID

from django.urls import reverse
from tables import Table, session_of

from uhweb.accounts.tokens import create_token

HOST = "127.0.0.1"
REFRESH = {"HX-Request": "true", "X-Live-Refresh": "true"}


@dataclass
class Site:
    pid: int
    port: int

    def call(self, path: str, headers: dict[str, str], body: str | None = None) -> bytes:
        line = HTTPConnection(HOST, self.port)
        line.request("POST" if body else "GET", path, body, headers | {"Accept-Encoding": "gzip"})
        reply = line.getresponse()
        assert reply.status == 200, (path, reply.status)
        return reply.read()


@contextmanager
def running_site(open_files: int | None = None) -> Iterator[Site]:
    command = [sys.executable, "-m", "uhweb", "--port", "0", "--no-browser"]
    if open_files:
        command = ["sh", "-c", f'ulimit -n {open_files} && exec "$@"', "sh", *command]
    named = os.environ | {"PGAPPNAME": "measured"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=named) as process:
        try:
            yield Site(process.pid, int(re.search(r":(\d+)/", process.stdout.readline())[1]))
        finally:
            process.terminate()


def attacker(site: Site, table: Table) -> Callable[[], object]:
    """Each call lands a blow of one point on the next combatant, so that the pages do change."""
    token = create_token(user=table.judge.user, label="Benchmark")
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    url = f"/api/v1/encounters/{table.encounter.pk}/attacks/"
    in_sight = table.encounter.combatants.filter(hidden=False).values_list("pk", flat=True)
    targets = cycle(in_sight[1:19])
    terms = '"damage": 1, "defense": "none", "force": true, "dice": {"attack": 60, "check": 99}'

    def attack() -> None:
        ids = f'"attacker": "{table.fighters[0]}", "target": "{next(targets)}"'
        site.call(url, headers, f"{{{ids}, {terms}}}")

    return attack


def heroes_in(table: Table) -> list[UUID]:
    return list(table.encounter.combatants.filter(side="heroes").values_list("pk", flat=True))


def judges_hand(site: Site, table: Table) -> Callable[[], object]:
    """Each call damages the next combatant as the Judge's tracker does, and gets the page back."""
    token = token_hex(16)
    headers = {
        "Cookie": f"sessionid={session_of(table.judge)}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/x-www-form-urlencoded",
        "HX-Request": "true",
        "X-Live-Page": table.encounter.get_absolute_url(),
    }
    targets = cycle(heroes_in(table))
    verbs = cycle(["damage"] * 4 + ["heal"] * 4)
    return lambda: site.call(
        reverse("treat", args=[next(targets)]), headers, f"amount=1&do={next(verbs)}"
    )
