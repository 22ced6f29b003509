"""What any release stored opens, whole, in this one. Each folder here is a release's data."""

import gzip
import json
from pathlib import Path

import pytest
from django.test import Client

from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from campaigns.models import Membership, Role
from campaigns.seats import seat_of_member
from characters.access import visible_characters
from combat.access import running_encounters, visible_encounters
from combat.play.pending import pending_of
from combat.play.services import answer
from tests.factories import UserFactory
from uhweb.backups.restoring import restore_backup
from uhweb.campaign_file.services import import_campaign

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/campaign.uhweb"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def stored_tables(release):
    return json.loads(gzip.decompress((release / "campaign.uhweb").read_bytes()))["tables"]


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


@each_release
def test_a_released_campaign_file_opens(db, release):
    data = (release / "campaign.uhweb").read_bytes()
    assert_whole(import_campaign(user=UserFactory(), data=data), release)


@each_release
def test_a_released_database_opens_and_its_journal_still_undoes(
    transactional_db, release, tmp_path, settings
):
    settings.DATA_DIR, backup = tmp_path, tmp_path / "backup"
    backup.write_bytes(gzip.decompress((release / "site.backup.gz").read_bytes()))
    restore_backup(backup)
    campaign = stored_tables(release)["campaigns.campaign"][0]["id"]
    seat = seat_of_member(Membership.objects.get(campaign=campaign, role=Role.JUDGE))
    assert_whole(seat, release)
    assert [undo(seat=seat).undone_by_id is not None for _ in range(4)] == [True] * 4
