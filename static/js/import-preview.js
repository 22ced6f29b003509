// The import's preview keeps each change as it is made, and is then drawn again from what was kept.

const stateOf = (control) => `${control.checked} ${control.value}`;

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: { elt } } }) => {
  if (elt.id !== "import-keeper") return;
  const form = elt.closest("form");
  const sent = [...form.querySelectorAll("[data-typed]")].map((control) => [control, stateOf(control)]);
  xhr.addEventListener("loadend", () => {
    if (![204, 400].includes(xhr.status)) return;
    // A box that still counted as typed would hide a later correction from the drawer.
    for (const [control, state] of sent) {
      const kept = stateOf(control) === state && !control.hasAttribute("aria-invalid");
      if (kept && control !== document.activeElement) control.removeAttribute("data-typed");
    }
    if (xhr.status === 204) document.dispatchEvent(new Event("page:stale"));
  });
});

// Enter in the search picks what was found, and does not yet close the drawer.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "correction-search") return;
  event.preventDefault();
  document.querySelector("#correction [data-found]")?.click();
});
