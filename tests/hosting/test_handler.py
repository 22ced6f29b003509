"""What passes between the socket and Django."""

import asyncio
import json
import threading
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from wsgiref.validate import validator

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.wsgi import get_wsgi_application
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import path

from campaigns.models import Entry
from combat.encounters.services import create_encounter
from tests.factories import PASSWORD
from tests.hosting.commands import form_headers
from uhweb.accounts.tokens import create_token
from uhweb.hosting import threads, wsgi_calls
from uhweb.hosting.handler import OneThreadHandler
from uhweb.hosting.server import THIS_COMPUTER, BackgroundServer

pytestmark = pytest.mark.django_db(transaction=True)
urlpatterns = []


@pytest.fixture
def post_chunked(judge):
    server = BackgroundServer(THIS_COMPUTER, 0)
    token = {"Authorization": f"Token {create_token(user=judge.user, label='Node')}"}

    def post(address, body, kind="application/json", **headers):
        with closing(HTTPConnection(THIS_COMPUTER, server.port, timeout=30)) as line:
            pieces = iter([body[:3], body[3:]])
            line.request("POST", address, pieces, token | headers | {"Content-Type": kind})
            reply = line.getresponse()
            return reply, reply.read()

    yield post
    server.stop()


def test_chunked_json_undoes_the_entry_that_it_names(post_chunked, judge):
    first, second = (create_encounter(seat=judge, name=name) for name in "AB")
    body = json.dumps({"entry": str(Entry.objects.earliest("sequence").pk)}).encode()

    post_chunked(f"/api/v1/campaigns/{judge.campaign.pk}/undo/", body)

    first.refresh_from_db(), second.refresh_from_db()
    assert (first.present, second.present) == (False, True)


def test_a_chunked_form_and_a_chunked_upload_are_read(post_chunked, judge):
    judge.user.set_password(PASSWORD)
    judge.user.save()
    form = f"name=judge&password={PASSWORD}".encode()
    reply, _ = post_chunked(
        "/sign-in/", form, "application/x-www-form-urlencoded", **form_headers()
    )
    assert "sessionid=" in reply.getheader("Set-Cookie")

    file = SimpleUploadedFile("bolt.txt", b"Bolt\nF Ex\nA Gd\nS Ty\nE Rm\nR Ty\nI Ty\nP Ty")
    preview = f"/api/v1/campaigns/{judge.campaign.pk}/characters/import/preview/"
    _, body = post_chunked(preview, encode_multipart(BOUNDARY, {"file": file}), MULTIPART_CONTENT)
    assert [each["name"] for each in json.loads(body)["characters"]] == ["Bolt"]


def test_chunked_json_has_the_usual_limit(post_chunked):
    reply, body = post_chunked("/api/v1/campaigns/", json.dumps({"name": "x" * 3_000_000}).encode())
    assert (reply.status, json.loads(body)) == (400, {"detail": "The request is too large."})


def scope_of(method="GET", address="/", headers=()):
    headers = [(b"host", b"localhost"), *headers]
    known = {"type": "http", "http_version": "1.1", "query_string": b""}
    return known | {"method": method, "path": address, "headers": headers}


async def ask(handler, scope, pieces=(), hang_up=None):
    """Gives the status and the pieces of the reply."""
    messages = [{"type": "http.request", "body": each, "more_body": True} for each in pieces]
    messages, sent = [*messages, {"type": "http.request"}], []

    async def receive():
        if messages:
            return messages.pop(0)
        await (hang_up or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    await handler(scope, receive, send)
    return sent and (sent[0]["status"], [each["body"] for each in sent[1:] if each.get("body")])


@pytest.fixture
def serve(settings):
    """serve(view) is a handler for a site that is only that view."""

    def handler_of(view, **options):
        settings.MIDDLEWARE, settings.ROOT_URLCONF = [], __name__
        urlpatterns[:] = [path("", view)]
        return OneThreadHandler(**options)

    return handler_of


@pytest.mark.parametrize("headers", [[], [(b"content-length", b"6")]])
def test_a_body_beyond_the_largest_upload_reaches_no_view(serve, headers):
    handler = serve(lambda request: HttpResponse(request.body), largest_body=5)

    assert asyncio.run(ask(handler, scope_of("POST"), [b"abc", b"de"])) == (200, [b"abcde"])
    assert asyncio.run(ask(handler, scope_of("POST", headers=headers), [b"abc"] * 2))[0] == 413


def test_writers_that_wait_take_only_their_own_threads(serve):
    unlocked, used = threading.Event(), set()

    def view(request):
        if request.method == "GET":
            unlocked.set()
        else:
            used.add(threading.get_ident())
        return HttpResponse(status=200 if unlocked.wait(30) else 500)

    async def crowd(handler):
        methods = ["POST"] * 2 * threads.WRITERS + ["GET"]
        return await asyncio.gather(*(ask(handler, scope_of(method)) for method in methods))

    assert {status for status, _ in asyncio.run(crowd(serve(view)))} == {200}
    assert len(used) <= threads.WRITERS


def test_a_change_is_made_though_its_sender_has_gone(serve):
    gone = asyncio.Event()
    gone.set()
    handler = serve(lambda request: HttpResponse(request.body))

    assert asyncio.run(ask(handler, scope_of("POST"), [b"kept"], gone)) == (200, [b"kept"])


def test_a_download_is_sent_in_pieces_and_then_closed(serve):
    file = BytesIO(bytes(wsgi_calls.PIECE_BYTES + 1))

    _, pieces = asyncio.run(ask(serve(lambda _: FileResponse(file)), scope_of()))

    assert [len(piece) for piece in pieces] == [wsgi_calls.PIECE_BYTES, 1]
    assert file.closed


def test_a_download_stops_when_its_reader_goes(serve):
    async def leave_midway():
        gone, loop = asyncio.Event(), asyncio.get_running_loop()

        def endless():
            while True:
                loop.call_soon_threadsafe(gone.set)
                yield b"more"

        return await ask(serve(lambda _: StreamingHttpResponse(endless())), scope_of(), (), gone)

    assert asyncio.run(leave_midway())[1][0] == b"more"


def test_the_environ_is_as_wsgi_asks():
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_forwarded_for", b"10.0.0.1")]
    environ = wsgi_calls.environ_of(scope_of(address="/é/", headers=headers), BytesIO(), 0)
    assert (environ["PATH_INFO"], environ["HTTP_COOKIE"]) == ("/Ã©/", "a=1; b=2")
    assert "HTTP_X_FORWARDED_FOR" not in environ

    reply = wsgi_calls.call(validator(get_wsgi_application()), environ)
    assert (reply.status, bool(reply.read_whole())) == (404, True)
