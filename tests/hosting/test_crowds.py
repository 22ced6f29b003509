"""A real server that may open few files."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.factories import PASSWORD
from tests.hosting import commands

pytestmark = [pytest.mark.system, commands.posix_only]

OPEN_FILES = 128
PAGES = 70


@pytest.fixture
def start_site(tmp_path):
    """start_site(ulimit) gives ask(page), which sends for a campaign's page on a new line."""
    environment = commands.environment_for(tmp_path)
    token = commands.token_of_new_user(environment, "sam")
    with ExitStack() as stack:

        def start(ulimit):
            limited = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", *commands.UHWEB]
            _, banner = stack.enter_context(commands.serving(environment, program=limited))
            url = commands.local_url(banner)
            campaign = commands.api_of(url, token)("campaigns/", {"name": "N"})["id"]
            cookie = {"Cookie": commands.sign_in(url, "sam", PASSWORD)}

            def ask(page):
                line = HTTPConnection(url.removeprefix("http://"), timeout=60)
                stack.enter_context(closing(line))
                line.request("GET", f"/campaigns/{campaign}/{page}", headers=cookie)
                return line

            return ask

        yield start


def test_streams_give_way_and_every_page_is_answered(start_site):
    ask = start_site(f"-n {OPEN_FILES}")

    streams = [ask("stream/") for _ in range(PAGES)]
    replies = [line.getresponse() for line in streams]
    polls = [ask("revision/") for _ in range(PAGES)]

    assert {reply.status for reply in replies} == {200, 204}
    assert [line.getresponse().status for line in polls] == [200] * PAGES


def test_a_low_limit_is_raised_where_that_is_allowed(start_site):
    ask = start_site(f"-S -n {OPEN_FILES}")

    streams = [ask("stream/") for _ in range(PAGES)]
    replies = [line.getresponse() for line in streams]

    assert [reply.status for reply in replies] == [200] * PAGES
