from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(act, items):
    """Like `map`, but each item has a thread and a connection, and they all start together."""
    start = Barrier(len(items))

    def run(item):
        start.wait()
        try:
            return act(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(run, items))
