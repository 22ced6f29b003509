"""The real commands, on sites of their own."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from django.apps import apps

from campaigns.errors import Refusal
from tests.access.world import build_world
from uhweb.backups import shelf
from uhweb.backups.files import checked_copy, read_only_uri, write_backup
from uhweb.backups.restoring import restore_backup


def uhweb(folder, *words, check=True):
    environment = os.environ | {"UHWEB_DATA_DIR": str(folder), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "uhweb", *map(str, words)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=check)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def everything():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models()
    }


@pytest.fixture
def backup(transactional_db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    build_world()
    write_backup(tmp_path / "site.backup")
    return tmp_path / "site.backup"


def test_a_restored_site_equals_the_one_backed_up_and_the_present_is_set_aside(backup):
    then = everything()
    apps.get_model("characters.Character").objects.update(name="Changed since")
    now = everything()
    set_aside = restore_backup(backup)
    assert everything() == then
    restore_backup(set_aside)
    assert everything() == now != then


def test_a_backup_replaces_a_damaged_database_whose_bytes_are_kept(backup, tmp_path):
    site = tmp_path / "other"
    site.mkdir()
    (site / "uhweb.sqlite3").write_bytes(b"rubble" * 1000)
    uhweb(site, "restore", backup)
    (kept,) = (site / "backups").glob("*damaged*.sqlite3")
    assert kept.read_bytes() == b"rubble" * 1000
    again = tmp_path / "again.backup"
    assert uhweb(site, "backup", again).stdout == f"{again}\n"
    names = "SELECT name, build FROM characters_character ORDER BY id"
    assert sql(again, names) == sql(backup, names) != []


def test_a_bad_file_is_refused_before_anything_is_touched(backup, tmp_path):
    cut, newer, text = (tmp_path / name for name in ("cut", "newer", "text"))
    cut.write_bytes(backup.read_bytes()[:50_000])
    text.write_text("Dear diary")
    shutil.copy(backup, newer)
    sql(newer, "INSERT INTO django_migrations VALUES (9999, 'combat', '9999_future', '2030-01-01')")
    cases = {cut: "damaged", text: "not a uhweb backup", newer: "newer", tmp_path / "no": "no file"}
    for path, message in cases.items():
        with pytest.raises(Refusal, match=message), checked_copy(path, tmp_path):
            pass
    failed = uhweb(tmp_path / "other", "restore", text, check=False)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert not (tmp_path / "other" / "backups").exists()


def test_the_database_is_backed_up_before_a_migration(backup, tmp_path):
    site = tmp_path / "old"
    site.mkdir()
    shutil.copy(backup, site / "uhweb.sqlite3")
    sql(site / "uhweb.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    sql(site / "uhweb.sqlite3", "DROP TABLE django_session")
    uhweb(site, "backup", tmp_path / "unused")
    (kept,) = (site / "backups").glob("before-upgrade-*")
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (sql(kept, has_sessions), sql(site / "uhweb.sqlite3", has_sessions)) == ([(0,)], [(1,)])


def test_a_daily_backup_is_made_when_the_last_is_a_day_old_and_a_few_are_kept(
    backup, tmp_path, monkeypatch
):
    monkeypatch.setitem(shelf.KEPT, shelf.DAILY, 2)

    def on_shelf():
        return sorted((tmp_path / "backups").glob("daily-*"))

    made = []
    for _ in range(3):
        shelf.back_up_if_due()
        shelf.back_up_if_due()
        made.append(on_shelf()[-1])
        os.utime(made[-1], (0, 0))
    assert on_shelf() == made[1:]


@pytest.mark.parametrize(
    ("path", "uri"),
    [("C:/My games/a#1", "file:///C:/My%20games/a%231"), ("//nas/games/a", "file:////nas/games/a")],
)
def test_a_windows_path_becomes_a_uri_with_no_host(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro"
