"""Whether a page can be used: by the rules of axe, and with a thumb."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`);
}"""
# Each control that shows must be whole on the screen, big enough, and the top thing there.
OUT_OF_REACH = """(panel) => [...panel.querySelectorAll(
  ".act-choices :is(.offer, .pick, .unfold), .act-options > *, .act-go > :is(label, button)"
)].filter((each) => each.offsetParent).filter((each) => {
  const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
  const covered = [top + 3, bottom - 3].some(
    (y) => !each.contains(document.elementFromPoint((left + right) / 2, y)));
  return covered || left < 0 || right > innerWidth || Math.min(width, height) < 43.5;
}).map((each) => each.textContent.trim())"""


def fits(page, acts):
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert acts.evaluate(OUT_OF_REACH) == []
    assert page.evaluate("scrollY") == 0


def faults(page):
    page.evaluate(AXE_SCRIPT)
    return page.evaluate(SERIOUS_FAULTS, {})
