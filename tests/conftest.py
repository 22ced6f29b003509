import gc
from importlib import import_module
from random import Random

import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from rest_framework.test import APIClient

from campaigns.models import Role
from characters import chance
from tests.combat.fights import Bout
from tests.factories import make_seat

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws literals from whichever of our modules are loaded. That differs with the
# order of tests, so a seed would not give the same examples twice. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants

# By how their ids begin: a folder, a file, or one test. A test may also carry the mark itself.
COMMAND_TESTS = (
    "tests/backups/test_backup.py",
    "tests/backups/test_full_disk.py",
    "tests/hosting/test_command.py",
    "tests/hosting/test_crash.py",
    "tests/hosting/test_installed.py",
)
SYSTEM_TESTS = (
    # These start processes.
    *COMMAND_TESTS,
    # These walk every route.
    "tests/access/",
    "tests/hosting/test_scale.py",
    "tests/hosting/test_schema.py",
    # These migrate a database of their own.
    "tests/releases/",
    # These first build a whole campaign, or a great many rows.
    "tests/accounts/test_signing_up.py::test_one_address_makes_at_most",
    "tests/backups/test_campaign_file.py",
    "tests/pages/test_sample.py",
    "tests/pages/test_scene_panel.py::test_each_offer",
    "tests/stories/test_a_long_chronicle.py",
    "tests/stories/test_adventure_file.py",
    "tests/stories/test_adventures.py::test_queries_do_not_grow",
    "tests/stories/test_world.py::test_query_counts",
    # These simulate.
    "tests/campaigns/test_concurrent_writers.py",
    "tests/characters/test_stock_fights.py",
    "tests/importing/test_rosters_and_actors.py::test_anything_at_all",
    "tests/karma/test_pools.py::test_karma_is_conserved",
    "tests/combat/test_powers.py",
    "tests/combat/test_random_fights.py",
    "tests/rules/odds/test_processes.py",
    "tests/rules/odds/test_simulation.py",
    "tests/rules/test_rolled_heroes.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "system: slow, so in the `system` check and not in `unit`")
    config.addinivalue_line("markers", "command: runs the real `uhweb`")
    config.addinivalue_line("markers", "database: uses the database, so PostgreSQL runs it too")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SYSTEM_TESTS):
            item.add_marker("system")
        if item.nodeid.startswith(COMMAND_TESTS):
            item.add_marker("command")
        if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
            item.add_marker("database")


def pytest_collection_finish():
    # Or a view first imported while a test has patched a limit would keep the patched value.
    import_module("uhweb.urls")
    gc.freeze()  # Or every round of the collector goes through all the modules and tests again.


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(chance, "source", Random(7))


class LoadedDice(Random):
    """Gives the d100s that were queued, then 40s. Every other die shows 3."""

    def __init__(self):
        super().__init__()
        self.d100s = []

    def randint(self, low, high):
        if high != 100:
            return 3
        return self.d100s.pop(0) if self.d100s else 40


@pytest.fixture
def dice(seeded_dice, monkeypatch):
    """Queue d100s in `dice.d100s`. A browser test's server shares this process, and so these."""
    monkeypatch.setattr(chance, "source", LoadedDice())
    return chance.source


@pytest.fixture
def judge(db):
    return make_seat(role=Role.JUDGE, user__username="judge")


@pytest.fixture
def player(judge):
    return make_seat(campaign=judge.campaign, user__username="player")


@pytest.fixture
def api():
    """api(seat) is an API client signed in as that seat's user."""

    def client_for(seat):
        client = APIClient()
        client.force_authenticate(seat.user)
        return client

    return client_for


@pytest.fixture
def web():
    """web(seat) is a signed-in browser; with htmx=True, its requests are the page's own."""

    def client_for(seat, htmx=False):
        client = Client(headers={"HX-Request": "true"} if htmx else {})
        client.force_login(seat.user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return client_for


@pytest.fixture
def bout(api, judge, player):
    return Bout(api(judge), api(player), judge.campaign.pk)


@pytest.fixture
def rate_limits(settings):
    """The tests' own cache keeps nothing, so that limits count only where this is asked for."""
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    cache.clear()
