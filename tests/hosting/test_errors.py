from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import CampaignFactory
from uhweb.hosting.logs import CauseOrTraceback
from uhweb.hosting.postgresql import NoConnectionError

pytestmark = pytest.mark.django_db


def test_a_missing_page_is_in_the_apps_look_and_json_under_the_api(client):
    page, api = client.get("/nowhere/"), client.get("/api/v1/campaigns/7/")
    assert page.status_code == api.status_code == 404
    assert "css/base.css" in page.text
    assert api.json() == {"detail": "Not found."}


def test_a_form_without_its_csrf_token_is_told_to_reload():
    reply = Client(enforce_csrf_checks=True).post("/sign-in/")
    assert reply.status_code == 403
    assert "reload the page" in reply.text


def test_a_crash_is_logged_and_its_details_are_kept_from_the_visitor(monkeypatch, caplog):
    monkeypatch.setattr("uhweb.accounts.views.entering.the_site", lambda: 1 / 0)
    reply = Client(raise_request_exception=False).get("/sign-in/")
    assert reply.status_code == 500
    assert "Something broke" in reply.text
    assert "ZeroDivisionError" not in reply.text
    assert "ZeroDivisionError" in caplog.text
    assert "Traceback" in CauseOrTraceback().format(caplog.records[-1])


def test_a_database_that_is_away_is_named_as_the_cause(monkeypatch, caplog):
    def away():
        raise NoConnectionError("No answer.")

    monkeypatch.setattr("uhweb.accounts.views.entering.the_site", away)
    reply = Client(raise_request_exception=False).get("/sign-in/")
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
    assert "The database is not answering" in reply.text
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    logged = CauseOrTraceback().format(caplog.records[0])
    assert logged == "Service Unavailable: /sign-in/ - No answer."


def test_an_outsider_gets_the_same_help_whether_or_not_a_campaign_exists(web, player):
    real, unreal = (
        web(player).get(reverse("campaign", args=[pk])) for pk in (CampaignFactory().pk, uuid4())
    )
    assert real.status_code == unreal.status_code == 404
    assert strip_tags(real.text) == strip_tags(unreal.text)
    assert "Copies of your heroes" in real.text
