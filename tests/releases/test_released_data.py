"""What any release stored opens, whole, in this one. Each folder here is a release's data."""

import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from characters.access import visible_characters
from combat.access import running_encounters, visible_encounters
from combat.play.pending import pending_of
from combat.play.services import answer
from tests.releases.opening import open_backup, open_campaign_file, stored_tables, tables_in
from uhweb.campaign_file.writing import export_campaign

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/campaign.uhweb"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

# Those of 0.1.0 have a closer test in test_seasoned_campaign.py.
EXPORTS = sorted(Path(__file__).parent.glob("0.[2-9]*/characters.*"))

ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
REWRITTEN_BY_IMPORT = ("campaigns.campaign", "campaigns.entry", "campaigns.change")


def in_order(pairs):
    return sorted(map(repr, pairs))


def assert_every_row_is_kept(seat, release, *, imported):
    """In the fields that the release had. An import gives each row a new id."""
    kept = tables_in(export_campaign(seat))

    def comparable(rows, fields):
        texts = (json.dumps({name: row[name] for name in fields}) for row in rows)
        texts = (ID.sub("id", text) if imported else text for text in texts)
        # Sorted only now, since some keys are ids.
        return sorted(json.loads(text, object_pairs_hook=in_order) for text in texts)

    for label, rows in stored_tables(release).items():
        if rows and not (imported and label in REWRITTEN_BY_IMPORT):
            assert comparable(kept[label], rows[0]) == comparable(rows, rows[0]), label


def assert_whole(seat, release):
    stored, client = stored_tables(release), Client()
    client.force_login(seat.user)
    names = sorted(row["name"] for row in stored["characters.character"] if row["present"])
    assert sorted(character.name for character in visible_characters(seat)) == names
    assert len(stories(seat, entries_for(seat))) >= len(stored["campaigns.entry"])
    for thing in (seat.campaign, *visible_characters(seat), *visible_encounters(seat)):
        assert client.get(thing.get_absolute_url()).status_code == 200
    fight = running_encounters(seat).get()
    played = answer(seat=seat, encounter_id=fight.pk, question_id=pending_of(fight).question_id)
    assert played.entry.events[0]["type"] == "combat.attacked"


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: f"{path.parent.name}{path.suffix}")
def test_every_released_export_brings_back_everyone(api, judge, path):
    upload = {"file": SimpleUploadedFile(path.name, path.read_bytes())}
    reply = api(judge).post(reverse("api-import", args=[judge.campaign.pk]), upload, "multipart")
    assert reply.status_code == 201, reply.content

    def powers(build):
        return [(power["name"], power["number"]) for power in build["powers"]]

    stored = stored_tables(path.parent)["characters.character"]
    found = {each.name: powers(each.build) for each in visible_characters(judge)}
    assert found == {row["name"]: powers(row["build"]) for row in stored}


@each_release
def test_a_released_campaign_file_opens(db, release):
    seat = open_campaign_file(release)
    assert_every_row_is_kept(seat, release, imported=True)
    assert_whole(seat, release)


@each_release
def test_a_released_database_opens_and_its_journal_still_undoes(
    transactional_db, release, tmp_path, settings
):
    seat = open_backup(release, settings, tmp_path)
    assert_every_row_is_kept(seat, release, imported=False)
    assert_whole(seat, release)
    assert [undo(seat=seat).undone_by_id is not None for _ in range(4)] == [True] * 4
