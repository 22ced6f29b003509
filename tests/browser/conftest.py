"""Browser tests drive a real uvicorn in a thread, on the test run's own database file.

They are a pytest run of their own (`pytest tests/browser`): Playwright keeps an event loop in the
main thread, which Django's ORM must be told to put up with.
"""

import os
from contextlib import suppress

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from tests.browser.browsers import ADVICE, find_browser, install_browser
from uhweb.hosting.server import THIS_COMPUTER, BackgroundServer

os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

# Thrown, so that it is reported as a page error.
REPORT_CSP_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`);
});"""


class Site:
    """The running server. It comes back on the same port, so open pages find it again."""

    def __init__(self):
        self.port = 0
        self.start()
        self.url = f"http://{THIS_COMPUTER}:{self.port}"

    def start(self):
        self._server = BackgroundServer(THIS_COMPUTER, self.port)
        self.port = self._server.port

    def stop(self):
        self._server.stop()

    def restart(self):
        self.stop()
        self.start()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    executable = find_browser(playwright) or install_browser(playwright)
    if executable is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(ADVICE)
    return browser_type_launch_args | {"executable_path": executable}


@pytest.fixture
def site(transactional_db):
    site = Site()
    yield site
    site.stop()


@pytest.fixture
def open_page(browser, site):
    """Each page is a browser of its own. A script error, CSP violation or 500 fails the test."""
    contexts, faults = [], []

    def note_server_error(response):
        if response.status >= 500 and "retry-after" not in response.headers:
            faults.append(f"{response.status} from {response.url}")

    def open_page(who=None, **options):
        context = browser.new_context(base_url=site.url, **options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("response", note_server_error)
        if who is not None:
            context.add_cookies([_session_cookie(getattr(who, "user", who)) | {"url": site.url}])
        return context.new_page()

    yield open_page
    seen = list(faults)
    for context in contexts:
        for page in context.pages:
            _bring_to_rest(page)
        context.close()
    assert seen == []


def _bring_to_rest(page):
    """Closing a page in the middle of a navigation can hang for good. This has a time limit."""
    for _ in range(3):
        with suppress(PlaywrightError):  # The page's own navigation may interrupt this one.
            page.goto("about:blank")
            return


@pytest.fixture
def laptop(open_page):
    """laptop(seat or user) is a signed-in page, and laptop() a signed-out one. Go to paths."""
    return lambda who=None, **options: open_page(who, **LAPTOP | options)


@pytest.fixture
def phone(open_page):
    """Like `laptop`, at 390 px with touch."""
    return lambda who=None, **options: open_page(who, **PHONE | options)


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
