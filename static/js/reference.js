// The reference: links that stay in the drawer, taps on the Universal Table, and an address to share.

const inDrawer = (element) => Boolean(element.closest("#drawer"));

// Capturing, so that the link is marked before chrome.js looks at it.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-within]");
  if (link && inDrawer(link)) link.dataset.drawer = "";
}, true);

function pick(values) {
  const form = document.getElementById("table-picker");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.dispatchEvent(new Event("input"));
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print-table]")) print();
  const edition = target.closest("a[data-edition]");
  if (edition) {
    const query = new URLSearchParams(location.search);
    query.set("edition", edition.dataset.edition);
    edition.search = query;
  }
  const cell = target.closest(".universal :is(td, th), .outcomes :is(td, th)");
  if (!cell) return;
  const { rankName, maneuver } = cell.closest("table").rows[0].cells[cell.cellIndex].dataset;
  const { die } = cell.parentElement.dataset;
  pick({ ...(maneuver && { maneuver }), ...(rankName && { rank: rankName, shift: 0 }), ...(die && { die }) });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const id = detail.target.id;
  if (id === "drawer-panel" && detail.target.querySelector(".reference")) showAnchor(detail);
  if (!id.startsWith("reference-")) return;
  showManeuver();
  const form = document.querySelector("main form[data-address]");
  if (!form || inDrawer(detail.target)) return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});

function showAnchor({ pathInfo }) {
  const anchor = pathInfo.anchor && document.querySelector(`#drawer #${CSS.escape(pathInfo.anchor)}`);
  if (anchor) anchor.scrollIntoView();
  else document.getElementById("drawer").scrollTo(0, 0);
}

// On a phone the results are wider than the page.
function showManeuver() {
  const lit = document.querySelector(".outcomes th.lit");
  lit?.closest(".sideways").scrollTo({ left: lit.offsetLeft - lit.offsetWidth * 2 });
}
showManeuver();
