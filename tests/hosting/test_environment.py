import os
import runpy
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.utils import ConnectionHandler

from uhweb.hosting.environment import windows_data_folder


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def load(**variables):
        for name, value in ({"UHWEB_DATA_DIR": "data", "DATABASE_URL": ""} | variables).items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("uhweb.settings", alter_sys=False)

    return load


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


@pytest.mark.parametrize("text", ["$abc", "$PATH", "$$", r"a\$b"])
def test_a_dollar_sign_is_only_a_character(settings_with, text):
    loaded = settings_with(UHWEB_SECRET_KEY=text, UHWEB_DATA_DIR="$data")
    assert (loaded["SECRET_KEY"], loaded["DATA_DIR"].name) == (text, "$data")


def test_a_number_that_is_not_one_is_named(settings_with):
    with pytest.raises(ImproperlyConfigured, match="UHWEB_POOL_SIZE cannot be 'ten'"):
        settings_with(DATABASE_URL="postgres://sam@localhost/heroes", UHWEB_POOL_SIZE="ten")


@pytest.mark.parametrize(("query", "wait"), [("", 20_000), ("?timeout=5", 5000)])
def test_a_sqlite_url_keeps_the_log_the_lock_and_the_wait(settings_with, db, query, wait):
    databases = settings_with(DATABASE_URL=f"sqlite:///elsewhere.db{query}")["DATABASES"]
    with closing(ConnectionHandler(databases)["default"]) as database, database.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA busy_timeout").fetchone() == (wait,)
        assert database.transaction_mode == "IMMEDIATE"


NEW, OLD = "uhweb-data", "AppData/Local/uhweb"
STORE = (
    "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/uhweb"
)


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ([], NEW),
        ([f"{OLD}/migrate.lock"], NEW),
        ([f"{OLD}/uhweb.sqlite3"], OLD),
        ([f"{OLD}/secret-key"], OLD),
        ([f"{OLD}/uhweb.sqlite3", f"{NEW}/secret-key"], OLD),
        ([f"{OLD}/uhweb.sqlite3", f"{NEW}/uhweb.sqlite3"], NEW),
        ([f"{STORE.format(v)}/uhweb.sqlite3" for v in ("3.13", "3.12")], STORE.format("3.12")),
    ],
)
def test_windows_starts_outside_appdata_and_finds_a_site_in_it(tmp_path, files, found):
    for moment, name in enumerate(files):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        os.utime((tmp_path / name).parent, (moment, moment))
    assert windows_data_folder(tmp_path, tmp_path / "AppData/Local") == tmp_path / found
