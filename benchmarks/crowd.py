"""One change, seen by many open pages, on a server that may open few files."""

import asyncio
import re
import time
from collections import Counter

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from live_site import HOST, Site, attacker, running_site
from tables import USUAL, Table, lay_table, session_of

CROWDS = [(300, 1024), (100, 256), (300, 256)]
"""Pages, and open files."""
POLL_SECONDS = 2


class Page:
    """Does as live.js does: listens if it may, polls if not, and then refreshes."""

    def __init__(self, site: Site, table: Table, session: str) -> None:
        self.site, self.session = site, session
        self.campaign = table.judge.campaign.get_absolute_url()
        self.tracker = table.encounter.get_absolute_url()
        self.kept_alive = None

    async def ask(self, line, path: str, header: str) -> bytes:
        cookie = f"Cookie: sessionid={self.session}"
        line[1].write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n{cookie}\r\n{header}\r\n\r\n".encode()
        )
        return (await line[0].readuntil(b"\r\n\r\n")).lower()

    async def get(self, path: str) -> tuple[int, bytes]:
        line = self.kept_alive or await asyncio.open_connection(HOST, self.site.port)
        reused, self.kept_alive = self.kept_alive, None
        try:
            head = await self.ask(line, path, "X-Live-Refresh: true")
        except (asyncio.IncompleteReadError, ConnectionError):
            return await self.get(path) if reused else (0, b"")
        if length := re.search(rb"content-length: (\d+)", head):
            body = await line[0].readexactly(int(length[1]))
        else:
            body = await line[0].readuntil(b"0\r\n\r\n")
        self.kept_alive = None if b"connection: close" in head else line
        return int(head[9:12]), body

    async def open(self) -> None:
        self.stream = await asyncio.open_connection(HOST, self.site.port)
        head = await self.ask(self.stream, f"{self.campaign}stream/", "Accept: text/event-stream")
        self.listens = b"text/event-stream" in head
        self.revision = await self.hear()

    async def hear(self) -> bytes:
        if not self.listens:
            return (await self.get(f"{self.campaign}revision/"))[1]
        return (await self.stream[0].readuntil(b"\n\n")).split()[-1]

    async def follow(self) -> int:
        while await self.hear() == self.revision:
            await asyncio.sleep(0 if self.listens else POLL_SECONDS)
        return (await self.get(self.tracker))[0]


async def watch_a_change(site: Site, table: Table, count: int) -> str:
    sessions = [session_of(player) for player in table.players]
    pages = [Page(site, table, sessions[number % len(sessions)]) for number in range(count)]
    for page in pages:
        await asyncio.wait_for(page.open(), 60)
    following = asyncio.gather(*(page.follow() for page in pages))
    start = time.perf_counter()
    await asyncio.to_thread(attacker(site, table))
    statuses = Counter(await following)
    seconds, streams = time.perf_counter() - start, sum(page.listens for page in pages)
    return f"{streams} streams, replies {dict(statuses)}, the last after {seconds:.1f} s"


def main() -> None:
    table = lay_table(**USUAL)
    for count, open_files in CROWDS:
        with running_site(open_files) as site:
            site.call(
                table.encounter.get_absolute_url(),
                {"Cookie": f"sessionid={session_of(table.players[0])}"},
            )
            outcome = asyncio.run(watch_a_change(site, table, count))
        print(f"{count} pages, {open_files:,} files: {outcome}", flush=True)


if __name__ == "__main__":
    main()
