"""The real command, with a limit on the size of its files standing in for a full disk."""

import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.factories import PASSWORD
from tests.hosting import commands

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It limits another process.")

ROOM = 16_384
WITH_NO_ROOM = [
    sys.executable,
    "-Bc",
    f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({ROOM}, {ROOM}));"
    "from uhweb.cli import main; main()",
]


def refusal_of(action):
    with pytest.raises(HTTPError) as caught:
        action()
    with caught.value as reply:
        return reply.status, reply.read().decode()


def test_a_full_disk_stops_only_writes_and_is_named(tmp_path, capfd, settings):
    environment = commands.environment_for(tmp_path)
    token = commands.token_of_new_user(environment, "Sam")

    # It fills while the site is up, and then space is freed.
    with commands.serving(environment) as (server, banner):
        url = commands.local_url(banner)
        api, session = commands.api_of(url, token), commands.sign_in(url, "Sam", PASSWORD)
        process = psutil.Process(server.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (ROOM, usual[1]))
        status, text = refusal_of(lambda: api("campaigns/", {"name": "Lost"}))
        assert (status, "disk is full" in text, "restart" in text) == (507, True, False)
        assert api("campaigns/")["results"] == []
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        api("campaigns/", {"name": "Kept"})
    assert not (tmp_path / "uhweb.sqlite3-wal").exists()

    failed = commands.run(environment, "user", "token", "Sam", program=WITH_NO_ROOM)
    assert f"The disk that holds {tmp_path} is full" in failed.stderr

    # It is full before the site starts.
    with commands.serving(environment, program=WITH_NO_ROOM, until="http") as (_, banner):
        url = commands.local_url(banner)
        with urlopen(Request(url, headers={"Cookie": session})) as page:
            assert b"Kept" in page.read()
        sample = Request(f"{url}/campaigns/sample/", b"", commands.form_headers(session))
        status, text = refusal_of(lambda: urlopen(sample))
        assert (status, '"errors"' in text, "restart uhweb" in text) == (507, True, True)
        too_much_for_memory = bytes(settings.FILE_UPLOAD_MAX_MEMORY_SIZE + 1)
        upload = Request(
            f"{url}/campaigns/from-file/", too_much_for_memory, commands.form_headers(session)
        )
        status, text = refusal_of(lambda: urlopen(upload))
        assert (status, '"errors"' in text, "could not keep" in text) == (507, True, True)

    console = capfd.readouterr().err
    assert "/api/v1/campaigns/ - The disk is full: free some space.\n" in console
    assert "/sample/ - The disk is full: free some space, then restart uhweb.\n" in console
    assert "Traceback" not in console
