"""The two ways into a release's data. Each gives the Judge's seat."""

import gzip
import json

from campaigns.models import Membership, Role
from campaigns.seats import seat_of_member
from tests.factories import UserFactory
from uhweb.backups.restoring import restore_backup
from uhweb.campaign_file.services import import_campaign


def tables_in(campaign_file):
    return json.loads(gzip.decompress(campaign_file))["tables"]


def stored_tables(release):
    return tables_in((release / "campaign.uhweb").read_bytes())


def open_campaign_file(release):
    return import_campaign(user=UserFactory(), data=(release / "campaign.uhweb").read_bytes())


def open_backup(release, settings, folder):
    """It needs `transactional_db`."""
    settings.DATA_DIR, backup = folder, folder / "backup"
    backup.write_bytes(gzip.decompress((release / "site.backup.gz").read_bytes()))
    restore_backup(backup)
    campaign = stored_tables(release)["campaigns.campaign"][0]["id"]
    return seat_of_member(Membership.objects.get(campaign=campaign, role=Role.JUDGE))
