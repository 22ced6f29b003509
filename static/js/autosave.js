// Saves the sheet editor's form as a draft on the server, one request at a time.
// editor.js keeps a copy in the browser. It is dropped here once the server has caught up.

const PAUSE_MS = 500;
const RETRY_MS = 4000;

const form = document.getElementById("editor");
const fields = document.getElementById("editor-fields");
const state = document.getElementById("draft-state");
const conflict = document.getElementById("draft-conflict");

let timer = 0;
let saving = false;
let behind = false;
let overwrite = false;

function saveSoon(delay = PAUSE_MS) {
  behind = true;
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

function edited() {
  state.textContent = "Saving…";
  saveSoon();
}

async function save() {
  if (saving || !behind) return;
  const body = new URLSearchParams(new FormData(form));
  if (overwrite) body.set("overwrite", "on");
  [saving, behind] = [true, false];
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(15000) };
  const status = await fetch(form.dataset.save, request).then((response) => response.status, () => 0);
  saving = false;
  conflict.hidden = status !== 409;
  if (status !== 204) state.textContent = "Not saved";
  else overwrite = false;
  if (behind) saveSoon();
  else if (status === 204) saved();
  else if (status === 0 || status >= 500) saveSoon(RETRY_MS);
}

function saved() {
  state.textContent = "Draft saved";
  form.dispatchEvent(new Event("draft:saved"));
}

form.addEventListener("input", edited);
form.addEventListener("rows:changed", edited);
form.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-overwrite]")) return;
  overwrite = true;
  edited();
});
document.addEventListener("visibilitychange", () => document.hidden && save());
fields.addEventListener("htmx:afterSwap", ({ target }) => target === fields && edited());

// What the draft still lacks is pointed out on finishing, not on coming back to it.
fields.querySelectorAll(".errorlist").forEach((list) => list.remove());
fields.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
