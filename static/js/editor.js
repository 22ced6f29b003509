// The sheet editor: previews as you type, and a draft that outlives a reload, Back or a closed tab.

const form = document.getElementById("editor");
const fields = document.getElementById("editor-fields");
const ONE_USE = ["csrfmiddlewaretoken", "action_key"];

// Storage can be switched off or full. Then leaving the page asks first instead.
let unprotected = false;
function storage(act) {
  try {
    return act(localStorage, form.dataset.draft);
  } catch {
    unprotected = true;
    return null;
  }
}

function forgetDraft() {
  storage((store, key) => store.removeItem(key));
  unprotected = false;
  form.removeAttribute("data-unsaved");
  form.querySelectorAll("[data-typed]").forEach((control) => control.removeAttribute("data-typed"));
}

const preview = () => htmx.trigger("#editor-preview", "edited");
const rowsChanged = () => form.dispatchEvent(new Event("rows:changed"));

function edited() {
  form.setAttribute("data-unsaved", "");
  const typed = [...new FormData(form)].filter(([name]) => !ONE_USE.includes(name));
  storage((store, key) => store.setItem(key, JSON.stringify(typed)));
  preview();
}

async function resume(typed) {
  const values = new FormData();
  for (const [name, value] of typed) values.append(name, value);
  values.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  values.set("resume", "1");
  form.setAttribute("data-unsaved", "");
  fields.inert = true;
  try {
    await htmx.ajax("POST", form.getAttribute("action"), { source: "#editor-frame", target: fields, values });
  } finally {
    fields.inert = false;
  }
  fields.querySelectorAll(".errorlist").forEach((list) => (list.dataset.refusal = ""));
  preview();
}

// A section's fields are all that stands between its place for a conflict and the next one's.
const CONFLICT = '[id^="conflict-"]';
function fieldsAfter(place) {
  const found = [];
  for (let next = place.nextElementSibling; next && !next.matches(CONFLICT); next = next.nextElementSibling) found.push(next);
  return found;
}

// The fields show whichever version is ticked, so what is on the screen is what gets saved.
const setAside = new WeakMap();
function showVersion(choice) {
  const conflict = choice.closest(".conflict");
  const place = conflict.parentElement;
  const theirs = document.querySelector("#their-fields template").content.getElementById(place.id);
  const other = setAside.get(conflict) ?? fieldsAfter(theirs).map((node) => document.importNode(node, true));
  if (choice.hasAttribute("data-theirs") === conflict.hasAttribute("data-showing-theirs")) return;
  const shown = fieldsAfter(place);
  setAside.set(conflict, shown);
  shown.forEach((node) => node.remove());
  place.after(...other);
  other.forEach(htmx.process);
  conflict.toggleAttribute("data-showing-theirs");
  choice.value = conflict.dataset.version;
}

// Working their change into yours by hand is choosing yours.
function chooseMine(target) {
  for (const conflict of form.querySelectorAll(".conflict:not(:has(:checked))")) {
    if (fieldsAfter(conflict.parentElement).some((node) => node.contains(target))) conflict.querySelector("[data-mine]").checked = true;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target.closest(".conflict")) showVersion(target);
  else chooseMine(target);
  edited();
});
form.addEventListener("rows:changed", edited);
form.addEventListener("draft:saved", forgetDraft);

form.addEventListener("click", ({ target }) => {
  if (target.closest("[data-remove-effect]")) {
    chooseMine(target);
    target.closest("li").remove();
    rowsChanged();
  } else if (target.closest("[data-discard]")) {
    forgetDraft();
    location.reload();
  }
});

document.getElementById("leave-editor").addEventListener("click", (event) => {
  const hasDraft = unprotected || storage((store, key) => store.getItem(key));
  if (hasDraft && !confirm("Discard what you typed?")) event.preventDefault();
  else forgetDraft();
});

// Enter moves on, as a phone's Next key does. Only the button saves.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input:not([type=search])")) return;
  event.preventDefault();
  const picker = event.target.closest(".entry-head")?.closest(".entries").nextElementSibling;
  const boxes = [...form.querySelectorAll("input:is([type=text], [type=number], [type=search])")]
    .filter((box) => box.offsetParent && !box.closest("details:not([open])"));
  const last = picker && !event.target.closest("label").nextElementSibling.querySelector("[type=text]");
  (last && picker.querySelector("input") || boxes[boxes.indexOf(event.target) + 1])?.focus();
});

form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
  if (elt === form && xhr.getResponseHeader("HX-Redirect")) forgetDraft();
});

// A conflict comes back as both versions, to set above the sections that it concerns.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 409) return;
  Object.assign(detail, { shouldSwap: true, isError: false });
  setTimeout(() => form.querySelector(".conflict:not(:has(:checked))")?.focus());
});

document.addEventListener("action:done", ({ detail }) => {
  if (detail.form?.id !== "effect-panel") return;
  const drawer = document.getElementById("drawer");
  // A step within the composer is sent to the drawer, which stays open.
  if (detail.xhr.getResponseHeader("HX-Retarget")) return drawer.scrollTo(0, 0);
  drawer.close();
  rowsChanged();
});

// A mistake may be inside several closed folds.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt !== form || detail.successful) return;
  setTimeout(() => {
    const mistakes = [...form.querySelectorAll("[aria-invalid]")];
    for (const details of form.querySelectorAll("details:has([aria-invalid])")) details.open = true;
    mistakes[0]?.focus();
  });
});

addEventListener("beforeunload", (event) => unprotected && form.querySelector("[data-typed]") && event.preventDefault());

const draft = storage((store, key) => JSON.parse(store.getItem(key)));
if (draft) resume(draft);
