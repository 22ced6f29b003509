"""From an action to the changed page in six browsers, and the JavaScript that they load."""

import shutil
import time
from collections.abc import Callable
from itertools import cycle
from statistics import median, quantiles

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.urls import reverse
from live_site import HOST, Site, attacker, heroes_in, running_site
from playwright.sync_api import Browser, Page, sync_playwright
from tables import USUAL, lay_table, session_of

from campaigns.seats import Seat

ROUNDS = 40
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}

# On a clock that all the browsers share.
NOTE_MORPHS = "document.addEventListener('page:morphed', () => (window.morphedAt = Date.now()))"
DAMAGE_BY_HAND = """(url) => {
  const form = document.querySelector(`form.damage-box[action="${url}"]`);
  form.elements.amount.value = 1;
  const start = Date.now();
  form.querySelector("button").click();
  return start;
}"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
  .filter((file) => new URL(file.name).pathname.endsWith(".js"))
  .reduce((sum, file) => sum + file.encodedBodySize, 0)"""


def open_as(browser: Browser, site: Site, seat: Seat, path: str) -> Page:
    origin = f"http://{HOST}:{site.port}"
    context = browser.new_context(viewport=LAPTOP if seat.is_judge else PHONE)
    context.add_cookies([{"name": "sessionid", "value": session_of(seat), "url": origin}])
    page = context.new_page()
    page.goto(origin + path)
    page.evaluate(NOTE_MORPHS)
    return page


def delays_of(pages: list[Page], act: Callable[[], float]) -> list[float]:
    """The milliseconds until each page changed. `act` says when it began."""
    time.sleep(0.3)
    start = act()
    time.sleep(0.6)  # Asking sooner would take the processor from the pages.
    for page in pages:
        while page.evaluate("window.morphedAt ?? 0") < start:
            assert time.time() * 1000 - start < 10_000, "A page never changed."
            time.sleep(0.1)
    return [page.evaluate("window.morphedAt") - start for page in pages]


def report(name: str, rounds: list[list[float]]) -> None:
    delays = [delay for each in rounds for delay in each]
    print(f"{name}: median {median(delays):.0f} ms, p95 {quantiles(delays, n=20)[-1]:.0f} ms")


def main() -> None:
    table = lay_table(**USUAL)
    tracker = table.encounter.get_absolute_url()
    with running_site() as site, sync_playwright() as playwright:
        attack = attacker(site, table)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [open_as(browser, site, seat, tracker) for seat in (table.judge, *table.players)]
        forms = cycle(reverse("treat", args=[key]) for key in heroes_in(table))

        def by_the_api() -> float:
            start = time.time() * 1000
            attack()
            return start

        def by_hand() -> float:
            return pages[0].evaluate(DAMAGE_BY_HAND, next(forms))

        # They take turns, so that a slow spell of the machine falls on both alike.
        attacks, damage = [], []
        for _ in range(ROUNDS):
            attacks.append(delays_of(pages, by_the_api))
            damage.append(delays_of(pages, by_hand))
        report("An attack by the API, to six pages", attacks)
        report("Damage from the Judge's page, to six pages", damage)
        report("The same, to that page alone", [delays[:1] for delays in damage])
        sheet = table.hero.get_absolute_url()
        for name, path in (("tracker", tracker), ("sheet", sheet), ("editor", f"{sheet}edit/")):
            sent = open_as(browser, site, table.judge, path).evaluate(SCRIPT_BYTES)
            print(f"JavaScript sent for the {name}: {sent / 1000:.0f} KB")


if __name__ == "__main__":
    main()
