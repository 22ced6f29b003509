// The frame around a page: the drawer, menus that close themselves, and local times.

const drawer = document.getElementById("drawer");

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
  if (target.closest(".drawer-close")) drawer.close();
  const link = target.closest("a[data-drawer]");
  if (!link || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  // A failure is reported through htmx's own events.
  htmx.ajax("GET", link.href, { source: link, target: "#drawer-panel", swap: "innerHTML" }).catch(() => {});
});

// The click alone will not do: a text selection that ends over the backdrop counts as one.
let pressedBackdrop = false;
drawer.addEventListener("pointerdown", ({ target }) => (pressedBackdrop = target === drawer));
drawer.addEventListener("click", ({ target }) => {
  // A stray tap must not throw away a form that took several steps to fill.
  if (pressedBackdrop && target === drawer && !drawer.querySelector("[data-stays-open]")) drawer.close();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll("details.menu[open]").forEach((menu) => (menu.open = false));
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id === "drawer-panel" && !drawer.open) drawer.showModal();
});

document.addEventListener("action:done", ({ detail: { form, plain } }) => {
  if (plain && drawer.contains(form)) drawer.close();
  // A panel on a page of its own is not refreshed, so it too gives way to what shows the result.
  if (plain && form?.closest("#standalone-panel")) location.assign(document.getElementById("panel-back")?.href ?? location.href);
  // Whoever scrolled back through the log still wants to see what their own action did.
  const log = document.querySelector('[role="log"]');
  if (log && !log.contains(form)) log.scrollTop = 0;
});

// A player's turn comes into view by itself, unless they are in the middle of typing.
let attended = document.querySelector("main [data-attention]")?.dataset.attention;
document.addEventListener("page:morphed", () => {
  const panel = document.querySelector("main [data-attention]:not([hidden] *)");
  const typing = document.activeElement.matches("input:not([type=radio], [type=checkbox]), textarea");
  const top = panel?.getBoundingClientRect().top;
  const inView = top >= 0 && top < innerHeight / 2;
  if (panel && panel.dataset.attention !== attended && !typing && !inView) panel.scrollIntoView({ block: "nearest" });
  attended = panel?.dataset.attention;
});

// The action's button stands on the dock, whose height follows what waits in it.
function measureDock() {
  const height = document.querySelector(".dock")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--dock-height", `${height}px`);
}
measureDock();
document.addEventListener("page:morphed", measureDock);
addEventListener("resize", measureDock);

// The Judge's answer would be behind the drawer that asked for it.
let answer = document.querySelector(".inquiry-answer")?.textContent;
document.addEventListener("page:morphed", () => {
  const latest = document.querySelector(".inquiry-answer")?.textContent;
  if (latest && latest !== answer && drawer.querySelector("[data-spent]")) drawer.close();
  answer = latest;
});

function showLocalTimes() {
  const format = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, format);
  }
}
showLocalTimes();
document.addEventListener("page:morphed", showLocalTimes);
