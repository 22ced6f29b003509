"""HEAD and chunked bodies, on uhweb's own server and on the one that `runserver` starts."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.contrib.auth.models import User
from django.test.testcases import LiveServerThread
from django.urls import reverse

from campaigns.models import Entry
from combat.encounters.services import create_encounter
from uhweb.accounts.tokens import create_token
from uhweb.backups import outcomes
from uhweb.hosting.server import THIS_COMPUTER, BackgroundServer

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def uvicorn():
    server = BackgroundServer(THIS_COMPUTER, 0)
    with closing(HTTPConnection(THIS_COMPUTER, server.port, timeout=30)) as line:
        yield line
    server.stop()


@pytest.fixture
def runserver():
    server = LiveServerThread(THIS_COMPUTER, static_handler=lambda site: site)
    server.start()
    server.is_ready.wait()
    with closing(HTTPConnection(THIS_COMPUTER, server.port, timeout=30)) as line:
        yield line
    server.terminate()


def ask(line, method, address, body=None, **headers):
    line.request(method, address, body, headers)
    reply = line.getresponse()
    return reply, reply.read()


def test_head_makes_no_download(uvicorn, web, judge):
    User.objects.filter(pk=judge.user.pk).update(is_superuser=True)
    cookie = f"sessionid={web(judge).session.session_key}"
    before = outcomes.latest()
    assert ask(uvicorn, "HEAD", reverse("download-backup"), Cookie=cookie)[0].status == 200
    assert ask(uvicorn, "GET", "/", Cookie=cookie)[0].status == 200
    assert outcomes.latest() == before


@pytest.mark.parametrize("server", ["uvicorn", "runserver"])
def test_head_is_get_without_the_body(request, server, web, judge):
    line, cookie = request.getfixturevalue(server), f"sessionid={web(judge).session.session_key}"
    expected = {
        "/": 200,
        judge.campaign.get_absolute_url(): 200,
        reverse("new-campaign"): 200,  # Its view takes whatever is not a GET for a filled form.
        reverse("api-campaigns"): 200,
        "/static/js/map.js": 200,
        reverse("undo", args=[judge.campaign.pk]): 405,
    }
    for address, status in expected.items():
        # On one connection, so a body after the HEAD would be read as the next reply.
        head, _ = ask(line, "HEAD", address, Cookie=cookie)
        get, body = ask(line, "GET", address, Cookie=cookie)
        assert (head.status, get.status) == (status, status), address
        assert head.headers["Content-Type"] == get.headers["Content-Type"]
        assert int(head.headers.get("Content-Length", 0)) == len(body), address


def test_head_opens_no_stream(uvicorn, web, judge):
    cookie = f"sessionid={web(judge).session.session_key}"

    head, _ = ask(uvicorn, "HEAD", reverse("stream", args=[judge.campaign.pk]), Cookie=cookie)

    assert head.status == 204


def test_a_chunked_body_that_the_server_cannot_read_is_refused(runserver, judge):
    fights = [create_encounter(seat=judge, name=name) for name in "AB"]
    body = json.dumps({"entry": str(Entry.objects.earliest("sequence").pk)}).encode()
    headers = {
        "Authorization": f"Token {create_token(user=judge.user, label='Node')}",
        "Content-Type": "application/json",
        "Transfer-Encoding": "chunked",
    }
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)

    reply, text = ask(
        runserver, "POST", reverse("api-undo", args=[judge.campaign.pk]), chunked, **headers
    )

    for fight in fights:
        fight.refresh_from_db()
    assert [fight.present for fight in fights] == [True, True]
    assert (reply.status, "Content-Length" in json.loads(text)["detail"]) == (411, True)
    assert reply.will_close  # Or the unread body would pass for the next request.
