import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import connection
from django.urls import reverse

from uhweb.backups import files, outcomes, shelf

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's file.")


@pytest.fixture
def host(judge, web, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    judge.user.is_superuser = True
    judge.user.save()
    return web(judge)


@sqlite_only
def test_any_failure_of_the_daily_backup_shows_to_the_host_until_one_succeeds(
    host, player, web, monkeypatch, caplog
):
    assert "No backup yet" in host.get(reverse("site")).text
    with monkeypatch.context() as broken:
        broken.setattr(shelf, "write_backup", lambda path: len(7))
        shelf.try_daily_backup()
    assert "The daily backup failed" in caplog.text
    assert "TypeError" in host.get(reverse("site")).text
    assert "last backup failed" in host.get(reverse("home")).text
    assert "last backup failed" not in web(player).get(reverse("home")).text

    shelf.try_daily_backup()
    page = host.get(reverse("site")).text
    assert ("Last backed up" in page, "failed" in page) == (True, False)
    assert "last backup failed" not in host.get(reverse("home")).text


@sqlite_only
def test_a_backup_that_cannot_fit_is_not_begun_and_the_last_good_one_still_shows(
    host, monkeypatch, tmp_path
):
    old = shelf.shelve(shelf.DAILY)
    os.utime(old, (0, 0))
    monkeypatch.setattr(files.shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    shelf.try_daily_backup()
    page = host.get(reverse("site")).text
    assert f"The disk that holds {old.parent} is too full" in page
    assert "Last backed up" in page
    assert list(old.parent.iterdir()) == [old]


def test_a_daily_file_from_before_any_record_counts(host):
    old = shelf.new_path(shelf.DAILY)
    old.touch()
    os.utime(old, (86400, 86400))
    assert "Jan 2, 1970, 00:00 UTC" in host.get(reverse("site")).text


@pytest.mark.system
@pytest.mark.django_db(transaction=True)
def test_a_download_is_one_sound_file_with_the_latest_change(host, judge, tmp_path):
    reply = host.get(reverse("download-backup"))
    assert "attachment" in reply["Content-Disposition"]
    assert "no-store" in reply["Cache-Control"]
    (tmp_path / "got").write_bytes(reply.content)
    with (
        files.checked_copy(tmp_path / "got", tmp_path),
        closing(sqlite3.connect(tmp_path / "got")) as backup,
    ):
        names = backup.execute("SELECT name FROM campaigns_campaign").fetchall()
        assert names == [(judge.campaign.name,)]
        assert backup.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert outcomes.latest().success.note == "Downloaded by judge"


@sqlite_only
def test_a_site_too_large_to_hold_in_memory_is_sent_to_the_command(host, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_DOWNLOAD", 100)
    reply = host.get(reverse("download-backup"))
    assert (reply.status_code, "uhweb backup FILE" in reply.text) == (400, True)
