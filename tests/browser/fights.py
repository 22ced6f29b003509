"""What the tests of fights share: a line-up, and the tracker's parts by name."""

import re

from playwright.sync_api import expect

from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter

ON_SCREEN = """([x, y]) => {
  const board = document.getElementById("map-board");
  const point = new DOMPoint(x * 100, y * 100).matrixTransform(board.getScreenCTM());
  return [point.x, point.y];
}"""


def line_up(judge, *entrants):
    """Each is a character, or a character and how it joins."""
    pairs = [entrant if isinstance(entrant, tuple) else (entrant, {}) for entrant in entrants]
    joining = [Entrant(character=character.pk, **how) for character, how in pairs]
    return create_encounter(seat=judge, name="Pier 9", entrants=joining).get_absolute_url()


def row(page, name):
    return page.locator("li.fighter").filter(has=page.get_by_text(name, exact=True))


def health(page, name):
    return row(page, name).locator(".health")


def log(page):
    return page.get_by_role("log")


def panel(page, name):
    """The action panel, once it is that combatant's."""
    heading = page.get_by_role("heading", name=re.compile(f"{name} act|Your turn, {name}", re.I))
    expect(heading).to_be_visible()
    return page.locator("section.panel").filter(has=heading)


def roll(page, name):
    panel(page, name).locator(".act-main").click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def middle(page, area):
    return page.evaluate(ON_SCREEN, [ord(area[0]) - ord("A") + 0.5, int(area[1]) - 0.5])


def token(page, label):
    return page.locator(f'.map-token[aria-label^="{label}"]')
