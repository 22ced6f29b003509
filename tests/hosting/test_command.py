import re
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import pytest

from tests.factories import PASSWORD
from tests.hosting.commands import (
    api_of,
    environment_for,
    local_url,
    posix_only,
    run,
    serving,
    sign_in,
)
from uhweb.hosting.data_folder import stored_secret_key
from uhweb.hosting.server import THIS_COMPUTER, listen


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A site begun by two commands at once."""
    environment = environment_for(tmp_path_factory.mktemp("site") / "data")

    def add(name):
        return run(environment, "user", "add", name, "--password-stdin", stdin=f"{PASSWORD}\n")

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(add, ["Sam", "Kim"]))
    assert [(result.returncode, result.stdout) for result in results] == [(0, "")] * 2, results
    return environment


@posix_only
@pytest.mark.parametrize("workers", ["1", "2"])
def test_it_serves_a_token_holder_and_ends_their_stream_at_ctrl_c(environment, workers):
    token = run(environment, "user", "token", "SAM").stdout
    assert re.fullmatch(r"\w+\n", token)
    with serving(environment, "--workers", workers) as (server, banner):
        url = local_url(banner)
        campaign = api_of(url, token.strip())("campaigns/", {"name": "N"})["id"]
        cookies = {"Cookie": sign_in(url, "sam", PASSWORD)}
        with urlopen(Request(f"{url}/campaigns/{campaign}/stream/", headers=cookies)) as stream:
            stream.readline()
            server.send_signal(signal.SIGINT)
            # A stream that was cut off, not ended, raises IncompleteRead.
            assert b"data: 1" in stream.read()
        assert server.wait(timeout=60) == 0


def test_an_account_is_listed_disabled_and_enabled(environment):
    run(environment, "user", "disable", "kim")
    listed = run(environment, "user", "list").stdout
    assert run(environment, "user", "enable", "kim").stderr == "Enabled Kim.\n"
    assert listed == "Kim\tuser\tdisabled\nSam\tuser\tactive\n"


def test_a_public_url_sets_the_host_csrf_cookies_and_links(environment):
    public = "https://heroes.example.org"
    run(environment, "user", "password", "kim", stdin="another long phrase\r\n")
    with serving(environment, "--public-url", f"{public}/") as (_, banner):
        assert f"{public}/set-up/" in banner
        proxied = {"Host": "heroes.example.org", "Origin": public}
        assert "Secure" in sign_in(local_url(banner), "Kim", "another long phrase", **proxied)


def test_the_https_setup_passes_djangos_deployment_checks(environment):
    https = environment | {"UHWEB_PUBLIC_URL": "https://heroes.example.org"}
    options = ["--deploy", "--fail-level=WARNING", "--settings=uhweb.settings"]
    result = run(https, "check", *options, program=[sys.executable, "-m", "django"])
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("user add SAM --password-stdin", "That name is taken."),
        ("user token Nobody", "No account is named 'Nobody'."),
        ("serve --port 70000", "from 0 to 65535"),
        ("serve --public-url example.org", "must look like https://"),
        ("serve --port {taken}", "is in use"),
    ],
)
def test_a_failure_is_one_clear_line(environment, words, reason):
    with listen(THIS_COMPUTER, 0) as other:
        words = words.format(taken=other.getsockname()[1]).split()
        result = run(environment, *words, stdin=PASSWORD)
    assert result.returncode != 0
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
    assert reason in result.stderr


@posix_only
def test_those_who_race_for_the_secret_key_get_the_same_private_one(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(stored_secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_a_name_that_the_outputs_code_page_lacks_is_escaped(environment):
    run(environment, "user", "add", "Łucja", stdin=PASSWORD).check_returncode()
    listing = run(environment | {"PYTHONIOENCODING": "cp1252"}, "user", "list")
    assert "\\u0141ucja" in listing.stdout
