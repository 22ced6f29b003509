import pytest

from tests.access.world import build_world


@pytest.fixture
def world(db, settings):
    # Only asynchronous, it would start an event loop for each of thousands of requests.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "servestatic" not in name]
    return build_world()
