// The search box under each of the editor's lists: pick a result, or press Enter for the one named.

async function add(picker, values) {
  const rows = picker.previousElementSibling;
  const box = picker.querySelector("input");
  const count = rows.children.length;
  const typed = box?.value;
  const focused = document.activeElement;
  const query = new URLSearchParams({ list: picker.dataset.list, ...values });
  if (picker.closest(".by-points")) query.set("by_points", "on");
  await htmx.ajax("GET", `${picker.dataset.add}?${query}`, { source: picker, target: rows, swap: "beforeend" });
  if (rows.children.length === count) return;
  if (box && box.value === typed) {
    box.value = "";
    close(picker);
  }
  const row = rows.lastElementChild;
  const head = row.querySelector(".entry-head");
  // On a slow connection they may already be typing somewhere else.
  if ([focused, document.body].includes(document.activeElement)) {
    (head.querySelector("label:not(.entry-name, .entry-earns, .remove) > *") ?? box ?? head.querySelector("input")).focus();
  }
  row.dispatchEvent(new Event("rows:changed", { bubbles: true }));
}

function close(picker) {
  const box = picker.querySelector("input");
  if (box) htmx.trigger(box, "htmx:abort");
  picker.querySelector(".results")?.replaceChildren();
}

document.addEventListener("click", ({ target }) => {
  const picker = target.closest(".picker");
  for (const other of document.querySelectorAll(".picker:has(.results > *)")) {
    if (other !== picker && !other.querySelector("input").value) close(other);
  }
  const button = target.closest("[data-pick]");
  if (button && !picker.matches(".htmx-request")) add(picker, { name: button.dataset.pick });
});

// A search that was still waiting when its entry was added has nothing left to show.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (elt.matches(".picker input") && !elt.value && requestConfig.triggeringEvent?.type === "input") {
    event.preventDefault();
    close(elt.closest(".picker"));
  }
});

// On a phone the keyboard covers the lower half of the page, and the results with it.
document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (!target.matches(".results")) return;
  if (matchMedia("(pointer: coarse)").matches) target.parentElement.scrollIntoView({ block: "start", behavior: "smooth" });
  else target.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const picker = target.closest?.(".picker");
  if (!picker) return;
  if (key === "Enter" && target.matches("input")) {
    event.preventDefault();
    if (target.value.trim() && !picker.matches(".htmx-request")) add(picker, { name: target.value, best: "1" });
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    event.preventDefault();
    const stops = [...picker.querySelectorAll("input, button")];
    stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (key === "Escape") {
    close(picker);
    picker.querySelector("input")?.focus();
  }
});
