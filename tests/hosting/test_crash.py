"""The server is killed in the middle of a burst of writes, and started again."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from urllib.error import HTTPError
from uuid import uuid4

from tests.hosting import commands

WRITERS, WRITES_BEFORE_THE_KILL = 6, 40
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
HERO = {"name": "Ward", "abilities": dict.fromkeys(ABILITIES, "Good"), "karma": 0}
AWARD = {"amount": 1, "reason": "A rescue"}


def test_a_killed_server_keeps_what_it_acknowledged_and_nothing_by_halves(tmp_path):
    environment = commands.environment_for(tmp_path)
    token = commands.token_of_new_user(environment, "Sam")
    with commands.serving(environment) as (server, banner):
        api = commands.api_of(commands.local_url(banner), token)
        campaign = api("campaigns/", {"name": "Harbor Watch"})["id"]
        hero = f"characters/{api(f'campaigns/{campaign}/characters/', HERO)['id']}/"
        acknowledged, cut_off = award_until_killed(api, hero, server)

    with commands.serving(environment) as (_, banner):
        api = commands.api_of(commands.local_url(banner), token)
        # A key is saved with its entry, so only a write that was lost can be made again.
        assert not any(is_made(api, hero, key) for key in acknowledged)
        for key in cut_off:
            is_made(api, hero, key)

    awards = len(acknowledged) + len(cut_off)
    with closing(sqlite3.connect(tmp_path / "uhweb.sqlite3")) as database:

        def value(query):
            return database.execute(query).fetchone()[0]

        assert value("PRAGMA integrity_check") == "ok"
        assert value("SELECT balance FROM characters_karmaaccount") == awards
        assert value("SELECT sum(amount) FROM characters_posting") == awards
        assert value("SELECT count(*) FROM campaigns_entry") == awards + 2
        assert value("SELECT revision FROM campaigns_campaign") == awards + 2


def award_until_killed(api, hero, server):
    """Returns the keys of the awards that were answered, and of those that were not."""
    acknowledged, enough = [], threading.Event()

    def write():
        while True:
            key = uuid4().hex
            try:
                assert is_made(api, hero, key)
            except (OSError, HTTPException):
                return key
            acknowledged.append(key)
            if len(acknowledged) >= WRITES_BEFORE_THE_KILL:
                enough.set()

    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(write) for _ in range(WRITERS)]
        enough.wait(timeout=120)
        server.kill()
        cut_off = [writer.result() for writer in writers]
    assert enough.is_set()
    return acknowledged, cut_off


def is_made(api, hero, key):
    try:
        api(f"{hero}karma/", AWARD, key)
    except HTTPError as error:
        assert b"already done" in error.read()  # noqa: PT017
        return False
    return True
