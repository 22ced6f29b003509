import threading
from contextlib import contextmanager

from django.db import connection

from campaigns.journal.writing import writing


def in_a_thread(work):
    def run():
        try:
            work()
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    return thread


@contextmanager
def entry_in_progress(seat, rows):
    began, may_end = threading.Event(), threading.Event()

    def hold():
        with writing(seat) as draft:
            draft.expect(rows)
            began.set()
            may_end.wait()

    thread = in_a_thread(hold)
    began.wait()
    try:
        yield may_end
    finally:
        may_end.set()
        thread.join()
