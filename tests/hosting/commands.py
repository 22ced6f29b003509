"""The real command, in processes of its own.

UHWEB_TEST_COMMAND names the `uhweb` of another installation, to test that one instead.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.factories import PASSWORD

INSTALLED = os.environ.get("UHWEB_TEST_COMMAND")
UHWEB = [INSTALLED] if INSTALLED else [sys.executable, "-m", "uhweb"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="It needs POSIX signals or file modes.")


def environment_for(folder):
    # This checkout's code, even where another is installed in the same Python.
    source = {} if INSTALLED else {"PYTHONPATH": str(Path(__file__).parents[2])}
    return os.environ | source | {"UHWEB_DATA_DIR": str(folder), "DATABASE_URL": ""}


def run(environment, *words, stdin="", program=UHWEB):
    return subprocess.run(
        [*program, *words], env=environment, input=stdin, capture_output=True, text=True
    )


def token_of_new_user(environment, name):
    run(environment, "user", "add", name, stdin=PASSWORD).check_returncode()
    return run(environment, "user", "token", name).stdout.strip()


@contextmanager
def serving(environment, *options, program=UHWEB, until="/set-up/"):
    """Gives the process, and what it printed up to the set-up link."""
    command = [*program, "--port", "0", "--no-browser", *options]
    away_from_the_source = environment["UHWEB_DATA_DIR"]
    with subprocess.Popen(
        command, env=environment, cwd=away_from_the_source, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            banner = ""
            while until not in banner and (line := server.stdout.readline()):
                banner += line
            yield server, banner
        finally:
            server.terminate()


def local_url(banner):
    return re.search(r"http://127\.0\.0\.1:\d+", banner)[0]


def api_of(url, token):
    """api(path) gets, and api(path, body) posts."""

    def api(path, body=None, key=""):
        headers = {
            "Authorization": f"Token {token}",
            "Content-Type": "application/json",
            "Idempotency-Key": key,
        }
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{url}/api/v1/{path}", data, headers)) as reply:
            return json.load(reply)

    return api


def form_headers(session=""):
    csrf = "x" * 32
    return {"Cookie": f"csrftoken={csrf}; {session}", "X-CSRFToken": csrf, "HX-Request": "true"}


def sign_in(url, name, password, **headers):
    """Returns the session's cookie, with its attributes."""
    form = f"name={name}&password={password}".encode()
    with urlopen(Request(f"{url}/sign-in/", form, headers | form_headers())) as reply:
        return next(each for each in reply.headers.get_all("Set-Cookie") if "sessionid" in each)
