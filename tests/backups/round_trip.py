from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign


def assert_its_file_comes_back(judge):
    """The journal holds every state on the way, so the file's checks must allow each of them."""
    copy = import_campaign(user=judge.user, data=export_campaign(judge)).campaign
    assert copy.entries.count() == judge.campaign.entries.count() + 1
