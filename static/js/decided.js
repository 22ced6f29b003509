// A row that a button with `data-outcome` takes off its list stays in its place, showing that
// outcome, so that the next row does not slide under the finger. It goes at the next action elsewhere.

const decisions = new Map(); // By row.
let count = 0;

const sectionOf = (row) => row.parentNode.closest("section");

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  const { elt: form, verb, triggeringEvent } = requestConfig;
  if (verb !== "post") return;
  for (const row of decisions.keys()) if (!row.isConnected || !sectionOf(row).contains(form)) forget(row);
  const outcome = triggeringEvent?.submitter?.dataset.outcome;
  const row = form.closest("section li");
  // Noted before the answer, since the stream may bring the change first.
  if (outcome && row) decisions.set(row, { form, outcome, chip: chipOf("…") });
});

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, successful } }) => {
  for (const { form, outcome, chip } of decisions.values()) {
    if (form === requestConfig.elt) chip.textContent = successful ? outcome : "Gone";
  }
});

document.addEventListener("page:morphing", ({ detail: { fresh } }) => {
  for (const [row, { form, chip }] of decisions) {
    const listed = fresh.getElementById(form.getAttribute("id")) || fresh.getElementById(row.id);
    if (!listed && !chip.isConnected) settle(row, form, chip);
    else if (listed && chip.isConnected) forget(row); // It was undone, or asked again.
  }
  // A section that stays only for such rows is not morphed, so its other rows are dropped here.
  for (const row of document.querySelectorAll("[data-decided]")) {
    const { id } = sectionOf(row);
    if (id && !fresh.getElementById(id)) row.parentNode.querySelectorAll(":scope > :not([data-decided])").forEach((other) => other.remove());
  }
});

function chipOf(textContent) {
  return Object.assign(document.createElement("span"), { className: "chip", role: "status", textContent });
}

function settle(row, form, chip) {
  row.style.minHeight = `${row.getBoundingClientRect().height}px`;
  row.id = `decided-${++count}`; // With an id of its own, it is morphed into no other row.
  row.toggleAttribute("data-decided", true);
  for (const link of row.querySelectorAll("a")) link.removeAttribute("href");
  form.replaceWith(chip);
}

// The next refresh removes it.
function forget(row) {
  row.removeAttribute("data-decided");
  decisions.delete(row);
}
