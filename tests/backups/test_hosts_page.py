import errno
import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.urls import reverse

from tests.factories import make_character
from uhweb.backups import files, outcomes, shelf
from uhweb.journal import search
from uhweb.journal.models import Wording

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
@pytest.mark.parametrize("free", [10**12, pytest.param(0, marks=sqlite_only)])
def test_a_download_is_one_sound_file_with_the_latest_change(
    host, judge, tmp_path, monkeypatch, free
):
    monkeypatch.setattr(files.shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    reply = host.get(reverse("download-backup"))
    assert "attachment" in reply["Content-Disposition"]
    assert "no-store" in reply["Cache-Control"]
    (tmp_path / "got").write_bytes(reply.getvalue())
    assert not list(tmp_path.glob(".uhweb-*"))
    with (
        files.checked_copy(tmp_path / "got", tmp_path),
        closing(sqlite3.connect(tmp_path / "got")) as backup,
    ):
        names = backup.execute("SELECT name FROM campaigns_campaign").fetchall()
        assert names == [(judge.campaign.name,)]
        assert backup.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert outcomes.latest().success.note == "Downloaded by judge"


@sqlite_only
def test_a_download_that_is_broken_off_does_not_count_as_a_backup(host, tmp_path):
    reply = host.get(reverse("download-backup"))
    assert next(reply.streaming_content).startswith(b"SQLite")
    reply.close()
    assert outcomes.latest() == outcomes.Outcomes()
    assert not list(tmp_path.glob(".uhweb-*"))


@sqlite_only
def test_a_site_that_fits_neither_the_disk_nor_memory_is_refused_by_its_cause(host, monkeypatch):
    monkeypatch.setattr(files.shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    monkeypatch.setattr(files, "LARGEST_IN_MEMORY", 100)
    reply = host.get(reverse("download-backup"))
    assert (reply.status_code, "too full for a backup" in reply.text) == (507, True)


@sqlite_only
def test_the_draft_of_a_backup_that_was_cut_off_is_cleared_after_a_day(host, tmp_path):
    stale, busy = tmp_path / "backups" / ".uhweb-a", tmp_path / ".uhweb-b"
    stale.mkdir(parents=True)
    busy.mkdir()
    os.utime(stale, (0, 0))
    shelf.try_daily_backup()
    assert (stale.exists(), busy.exists()) == (False, True)


def test_the_journal_is_searched_though_its_words_cannot_be_saved(judge, monkeypatch):
    def no_room(*rows, **options):
        raise OperationalError from OSError(errno.ENOSPC, "No space left on device")

    make_character(judge, "Rivet")
    search.find(judge, q="anything")
    make_character(judge, "Rivet's Double")
    make_character(judge, "Gale")
    monkeypatch.setattr(Wording.objects, "bulk_create", no_room)
    assert len(search.find(judge, q="rivet").stories) == 2
