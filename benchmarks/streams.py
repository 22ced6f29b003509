"""What 1,000 open streams cost one process."""

import socket
import time

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

import psutil
from django.db import connection
from live_site import HOST, attacker, running_site
from tables import USUAL, lay_table, session_of

STREAMS = 1000


def server_connections() -> tuple[int, int]:
    """All of them, and those that only listen, which are the ones outside the pool."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*), count(*) FILTER (WHERE query LIKE 'LISTEN%') FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = 'measured'"
        )
        return cursor.fetchone()


def main() -> None:
    table = lay_table(**USUAL)
    cookie = {"Cookie": f"sessionid={session_of(table.players[0])}"}
    path, lines = f"{table.judge.campaign.get_absolute_url()}stream/", []
    request = f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nCookie: {cookie['Cookie']}\r\n\r\n"
    with running_site() as site:
        site.call(table.encounter.get_absolute_url(), cookie)
        for _ in range(STREAMS):
            lines.append(socket.create_connection((HOST, site.port)))
            lines[-1].sendall(request.encode())
            heard = b""
            while b"data:" not in heard:
                heard += lines[-1].recv(1000)
        start = time.perf_counter()
        attacker(site, table)()
        assert all(b"data:" in line.recv(1000) for line in lines)
        told = 1000 * (time.perf_counter() - start)
        time.sleep(2)
        server = psutil.Process(site.pid)
        megabytes, threads = server.memory_info().rss / 1e6, server.num_threads()
        print(
            f"{STREAMS:,} streams on {connection.display_name}: {megabytes:.0f} MB, "
            f"{threads} threads, all told of an action in {told:.0f} ms"
        )
        if connection.vendor == "postgresql":
            print(
                "Database connections: {}, of which {} beyond the pool".format(
                    *server_connections()
                )
            )
        for line in lines:
            line.close()


if __name__ == "__main__":
    main()
