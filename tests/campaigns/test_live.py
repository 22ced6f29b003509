import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.db import connection

from campaigns.live import notices, watcher
from campaigns.models import Campaign
from tests.factories import make_character
from uhweb.hosting.server import THIS_COMPUTER, BackgroundServer

pytestmark = pytest.mark.django_db(transaction=True)
on_postgresql = pytest.mark.skipif(not notices.supported(), reason="It needs PostgreSQL.")


@pytest.fixture
def stream_of(web):
    """stream_of(seat) gives the revisions that a real server streams to that seat."""
    server, lines = BackgroundServer(THIS_COMPUTER, 0), []

    def stream_of(seat):
        line = HTTPConnection(THIS_COMPUTER, server.port, timeout=30)
        lines.append(line)
        cookies = "; ".join(f"{c.key}={c.value}" for c in web(seat).cookies.values())
        line.request("GET", f"/campaigns/{seat.campaign.pk}/stream/", headers={"Cookie": cookies})
        return (int(text[5:]) for text in line.getresponse() if text.startswith(b"data:"))

    yield stream_of
    for line in lines:
        line.close()
    server.stop()
    for thread in threading.enumerate():
        if thread.name in ("watcher", "notices"):
            thread.join()


def write_as_another_process(campaign, revision):
    """Nothing in this process is told."""
    Campaign.objects.filter(pk=campaign.pk).update(revision=revision)
    notices.send_on_commit()


def test_each_seat_hears_its_own_revision(stream_of, judge, player):
    judges, players = stream_of(judge), stream_of(player)
    assert (next(judges), next(players)) == (0, 0)
    make_character(judge, kind="npc")
    assert next(judges) == 1
    make_character(player)
    assert (next(judges), next(players)) == (2, 1)


def test_a_write_by_another_process_is_heard(stream_of, judge):
    stream = stream_of(judge)
    next(stream)
    write_as_another_process(judge.campaign, 7)
    assert next(stream) == 7


def test_a_stream_that_opens_during_a_poll_is_not_told_what_that_read(
    stream_of, judge, monkeypatch
):
    read, was_read, may_tell = watcher._revisions, threading.Event(), threading.Event()

    def read_slowly(campaign_ids):
        revisions = read(campaign_ids)
        was_read.set()
        may_tell.wait(30)
        return revisions

    monkeypatch.setattr(watcher, "_revisions", read_slowly)
    early = stream_of(judge)
    was_read.wait(30)
    write_as_another_process(judge.campaign, 7)
    late = stream_of(judge)
    may_tell.set()
    assert (next(early), next(early), next(late)) == (0, 7, 7)
    write_as_another_process(judge.campaign, 8)
    assert next(late) == 8


@on_postgresql
def test_notices_need_no_polling_and_outlive_a_dropped_connection(stream_of, judge, monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 600)
    stream = stream_of(judge)
    next(stream)
    write_as_another_process(judge.campaign, 7)
    assert next(stream) == 7
    with closing(connection.cursor()) as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
    write_as_another_process(judge.campaign, 8)
    assert next(stream) == 8
