"""Behind a long job a writer is told at once that the site is busy, and loses nothing."""

import gc

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import RequestFactory

from campaigns.jobs import locks, middleware
from campaigns.jobs.progress import report
from campaigns.journal.writing import MANY_ROWS
from campaigns.models import Campaign, Membership, Role
from campaigns.services import change_settings
from tests.campaigns.jobs import entry_in_progress, in_a_thread
from tests.factories import make_character, make_seat
from uhweb.campaign_file import writing as exporting
from uhweb.deleting import services as deleting
from uhweb.deleting.erasing import sweep

across_threads = pytest.mark.django_db(transaction=True)


def rename(client, seat):
    path = f"/api/v1/campaigns/{seat.campaign.pk}/"
    return client.patch(path, {"name": "Renamed"}, headers={"Idempotency-Key": "once"})


@across_threads
def test_a_write_behind_a_long_job_is_busy_and_works_with_the_same_key_afterward(
    judge, api, web, caplog
):
    other = make_seat(role=Role.JUDGE)
    client, page, neighbor = api(judge), web(judge), api(other)
    with entry_in_progress(judge, MANY_ROWS + 1):
        archive = f"/campaigns/{judge.campaign.pk}/archive/"
        replies = [
            rename(client, judge),
            page.post(archive),
            page.post(archive, HTTP_HX_REQUEST="true"),
        ]
        for reply in replies:
            assert (reply.status_code, reply["Retry-After"]) == (503, "5")
            assert "busy" in reply.text
        assert page.get(judge.campaign.get_absolute_url()).status_code == 200
        assert rename(neighbor, other).status_code == (
            503 if connection.vendor == "sqlite" else 200
        )
    assert rename(client, judge).json()["name"] == "Renamed"
    assert not caplog.records, "Nothing is wrong, so the host's log should not say so."


@across_threads
def test_a_write_behind_an_ordinary_one_waits_but_not_forever(judge, api, monkeypatch):
    client, look = api(judge), locks._give_up_if_long
    with entry_in_progress(judge, MANY_ROWS) as may_end:
        with monkeypatch.context() as patch:
            patch.setattr(locks, "PATIENCE_SECONDS", 0)
            assert rename(client, judge).status_code == 503
        monkeypatch.setattr(locks, "_give_up_if_long", lambda *a: (look(*a), may_end.set()))
        assert rename(client, judge).status_code == 200


@across_threads
def test_an_export_holds_nobody_up_and_is_of_one_moment(judge, monkeypatch):
    make_character(judge)
    before = exporting.export_campaign(judge)
    changes = [lambda: (change_settings(seat=judge, name="New"), make_character(judge, "Late"))]
    monkeypatch.setattr(
        exporting, "report", lambda *_: changes and in_a_thread(changes.pop()).join()
    )
    assert exporting.export_campaign(judge) == before
    assert judge.campaign.characters.count() == 2


def test_a_deleted_campaign_is_out_of_reach_before_it_is_erased(judge, web, monkeypatch):
    npc = make_character(judge, "Thug", kind="npc")
    monkeypatch.setattr(deleting, "sweep", lambda: None)
    deleting.delete_campaign(seat=judge, name=judge.campaign.name)
    assert not Membership.objects.filter(campaign=judge.campaign).exists()
    assert web(judge).get(npc.get_absolute_url()).status_code == 404
    sweep()
    assert not Campaign.objects.filter(pk=judge.campaign.pk).exists()


def test_progress_is_told_only_to_whoever_asked_for_the_job_and_only_while_it_runs(
    judge, web, monkeypatch
):
    monkeypatch.setattr(middleware, "_REPORT_SECONDS", 0)
    named, clients = {"X-Job": "mine"}, (web(judge), web(make_seat()))
    request = RequestFactory().post("/", headers=named)
    request.user, heard = judge.user, []

    def ask():
        heard.extend(client.get("/progress/", headers=named).json() for client in clients)

    def view(request):
        report("Saving", 3, 10)
        ask()
        return HttpResponse()

    middleware.JobsMiddleware(view)(request)
    ask()
    assert heard == [{"step": "Saving", "done": 3, "total": 10}, {}, {}, {}]


def test_the_collector_puts_off_its_full_rounds_only_while_a_job_runs(monkeypatch):
    monkeypatch.setattr(middleware, "_REPORT_SECONDS", 0)
    usual, full_rounds = gc.get_threshold(), []

    def count_rounds(request):
        report("Saving")
        before = gc.get_stats()[2]["collections"]
        held = [[] for _ in range(500_000)]
        full_rounds.append((len(held), gc.get_stats()[2]["collections"] - before))
        return HttpResponse()

    gc.collect()
    middleware.JobsMiddleware(count_rounds)(RequestFactory().post("/"))
    assert (full_rounds, gc.get_threshold()) == ([(500_000, 0)], usual)
