"""Whatever value of a campaign file is changed, the file is refused or all of its pages work.

`FILE_EDITS=400` tries more than the usual few, and `FILE_EDITS_SEED` others.
"""

import gzip
import json
import os
from pathlib import Path
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from campaigns.errors import Refusal
from campaigns.seats import seat_of
from combat.access import running_encounters
from combat.play.pending import pending_of
from tests.access.world import build_world
from tests.backups import edits
from tests.factories import UserFactory
from uhweb import sample
from uhweb.campaign_file import reading
from uhweb.campaign_file.rows import NewIds
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign

EDITS = int(os.environ.get("FILE_EDITS", 24))
SEED = os.environ.get("FILE_EDITS_SEED", "1")
AT_ONCE = 24
"""A walk is slow, so edits to different rows share one."""
SEASONED = Path(__file__).parents[1] / "releases/0.1.0-seasoned/campaign.uhweb"

pytestmark = [pytest.mark.system, pytest.mark.django_db, pytest.mark.timeout(300 + 20 * EDITS)]


def one_of_everything():
    world = build_world()
    return export_campaign(seat_of(world.users["judge"], world.values["campaign_id"]))


SOURCES = {
    "one of everything": one_of_everything,
    "the sample": lambda: export_campaign(sample.create_sample_campaign(user=UserFactory())),
    "a season old": SEASONED.read_bytes,
}


def accepted_edits(document, random):
    groups, found = edits.places_by_kind(document), {}
    while len(found) < AT_ONCE:
        edit = edits.random_edit(groups, random)
        if edits.passes_as_a_row(document, edit):
            found[edit[0][:2]] = edit
    return list(found.values())


def client_of(user):
    client = Client(raise_request_exception=False)
    client.force_login(user)
    return client


def replies_to_a_walk(seat, rows):
    judge, player = client_of(seat.user), client_of(edits.seat_a_player(seat.campaign))
    for row in rows:
        yield from map(judge.get, edits.pages_of(row))
        if hasattr(row, "get_absolute_url"):
            yield player.get(row.get_absolute_url())

    def post(path, **body):
        return judge.post(f"/api/v1/{path}/", body, "application/json")

    for fight in running_encounters(seat):
        if pending := pending_of(fight):
            yield post(f"encounters/{fight.pk}/answer", question=str(pending.question_id))
        yield post(f"encounters/{fight.pk}/next", new_turn=True)
        yield post(f"encounters/{fight.pk}/finish")
    yield post(f"campaigns/{seat.campaign.pk}/clock", amount=2, unit="weeks")


def bring_in(document, chosen):
    return import_campaign(user=UserFactory(), data=edits.with_edits(document, chosen))


def those_let_in(document, chosen, beside=()):
    """The whole file's checks may refuse a few more, which are found by halving."""
    with transaction.atomic():
        try:
            bring_in(document, [*beside, *chosen])
        except Refusal:
            if len(chosen) == 1:
                return []
        else:
            transaction.set_rollback(True)
            return chosen
    first = those_let_in(document, chosen[::2], beside)
    return first + those_let_in(document, chosen[1::2], [*beside, *first])


def failures_after(document, chosen, ids):
    with transaction.atomic():
        seat = bring_in(document, chosen)
        near = (row for edit in chosen for row in edits.rows_near(document, edit, ids))
        replies = replies_to_a_walk(seat, dict.fromkeys([seat.campaign, *near]))
        failed = {repr(r.exc_info[1]): r.request["PATH_INFO"] for r in replies if r.exc_info}
        transaction.set_rollback(True)
    return failed


@pytest.mark.parametrize("source", SOURCES)
def test_an_edited_file_is_refused_or_all_of_its_pages_work(source, monkeypatch):
    document, ids = json.loads(gzip.decompress(SOURCES[source]())), NewIds()
    monkeypatch.setattr(reading, "NewIds", lambda: ids)
    random = Random(f"{SEED} {source}")
    for _ in range(0, EDITS, AT_ONCE):
        chosen = those_let_in(document, accepted_edits(document, random))
        assert len(chosen) > AT_ONCE / 2
        assert not failures_after(document, chosen, ids), "\n".join(f"{e!r:.200}" for e in chosen)
