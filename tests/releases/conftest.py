import pytest

from tests.releases.opening import open_backup, open_campaign_file


@pytest.fixture(
    params=["file", pytest.param("backup", marks=pytest.mark.django_db(transaction=True))]
)
def seat(request, db, settings, tmp_path):
    """The Judge of the test module's `RELEASE`, opened each way."""
    if request.param == "file":
        return open_campaign_file(request.module.RELEASE)
    return open_backup(request.module.RELEASE, settings, tmp_path)
