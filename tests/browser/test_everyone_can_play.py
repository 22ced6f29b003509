"""Every page, as axe-core and a small phone see it."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.access.walk import ROUTES
from tests.access.world import build_world
from tests.browser.usable import SERIOUS_FAULTS

SMALL_PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 768}

UNFOLD = "document.querySelectorAll('details:not(.menu)').forEach((each) => (each.open = true))"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
ONLY_COLORS = {"runOnly": ["color-contrast", "link-in-text-block"]}
DIFFERENT_FOR_A_JUDGE = {
    "campaign",
    "roster",
    "sheet",
    "tracker",
    "combatant",
    "members",
    "journal",
}


def is_page(page, address):
    reply = page.request.get(address, max_redirects=0)
    return reply.status == 200 and reply.body().lstrip().startswith(b"<!DOCTYPE")


def faults_of(page, address, screen):
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme="light")
    page.goto(address)
    page.evaluate(UNFOLD)
    faults = page.evaluate(SERIOUS_FAULTS, {})
    page.emulate_media(color_scheme="dark")
    faults += (f"dark {fault}" for fault in page.evaluate(SERIOUS_FAULTS, ONLY_COLORS))
    page.set_viewport_size(SMALL_PHONE)
    if overflow := page.evaluate(OVERFLOW):
        faults.append(f"scrolls sideways by {overflow} px")
    return faults


@pytest.mark.timeout(900)
def test_no_page_has_a_serious_fault_or_scrolls_sideways(site, open_page):
    world, seen, faults = build_world(), set(), []
    for role in ("anonymous", "owner", "judge", "host"):
        page = open_page(world.users.get(role), reduced_motion="reduce")
        page.add_init_script(AXE_SCRIPT)
        screen = LAPTOP if role == "judge" else SMALL_PHONE
        for route in ROUTES:
            name = route.name
            again = role == "judge" and name in DIFFERENT_FOR_A_JUDGE
            if route.is_api or "stream" in name or (name in seen and not again):
                continue
            address = f"{route.url(world.values)}?{urlencode(route.body(world.values), doseq=True)}"
            if is_page(page, address):
                seen.add(name)
                faults += (f"{name}, {role}: {each}" for each in faults_of(page, address, screen))
    assert {"sign-in", "sheet", "tracker", "site"} <= seen
    assert not faults, "\n".join(faults)
