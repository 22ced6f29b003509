// What a second tap does. A tap means what the page showed when it was made, so:
// - a form takes no tap until the page shows what came of the last one;
// - a form with a `data-again` button ends on its result, until that button or an edit re-arms it;
// - a choice that appears under the finger steps aside. decided.js does the like for lists.

const CHOICES = ".choices, [data-keep-clear], form:has(> button.danger)";
const HINT_MS = 4000;
const ASIDE_MS = 2000;
const FINGER_PX = 12;
const FARTHEST_PX = 240;

const stages = new Map(); // By form: "posting", then "refreshing" or "leaving".
const spent = new Set();
const moved = new Map(); // By element: the margin that holds it clear of the finger.
let finger = null;

function draw(form) {
  form.toggleAttribute("data-spent", spent.has(form));
  const off = stages.has(form) || spent.has(form);
  for (const button of form.querySelectorAll('button:not([type="button"])')) button.ariaDisabled = off ? "true" : null;
}

function release(form) {
  stages.delete(form);
  draw(form);
}

function releaseAll(stage) {
  for (const [form, its] of stages) if (its === stage) release(form);
}

function rearm(form) {
  if (spent.delete(form)) draw(form);
}

// Inside an open drawer, or it would be behind it. It floats, so that it moves no button.
function hint(text) {
  document.querySelector(".tap-hint")?.remove();
  const note = Object.assign(document.createElement("p"), { className: "tap-hint", role: "status" });
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  note.textContent = text;
  setTimeout(() => note.remove(), HINT_MS);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (spent.has(form)) hint(`That is done. To repeat it, use “${form.querySelector("[data-again]").textContent}”.`);
  else if (stages.has(form)) hint("Still working on the first tap, so that one did not count.");
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // A box that saves itself sends its state, so each change counts and a repeat does no harm.
  if (detail.triggeringEvent?.type === "change") detail.formData.delete("action_key");
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb !== "post" || requestConfig.triggeringEvent?.type !== "submit") return;
  stages.set(requestConfig.elt, "posting");
  draw(requestConfig.elt);
});

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, successful, xhr } }) => {
  const form = requestConfig.elt;
  if (stages.get(form) !== "posting") return;
  if (!successful) return release(form);
  if (form.querySelector("[data-again]")) spent.add(form);
  stages.set(form, xhr.getResponseHeader("HX-Redirect") ? "leaving" : "refreshing");
  draw(form);
});

document.addEventListener("action:done", ({ detail }) => {
  keepClear();
  // A form in the drawer shows its result at once.
  if (stages.has(detail.form) && detail.form.closest("dialog")) release(detail.form);
});

document.addEventListener("drawer:morphed", () => [...stages.keys(), ...spent].forEach(draw));

document.addEventListener("page:morphed", () => {
  [...stages.keys(), ...spent].forEach(draw);
  for (const [element, margin] of moved) {
    if (element.isConnected) Object.assign(element.style, margin);
    else moved.delete(element);
  }
  keepClear();
});

document.addEventListener("page:settled", () => {
  releaseAll("refreshing");
  if (!stages.size) finger = null;
});

for (const type of ["pageshow", "hashchange"]) addEventListener(type, () => releaseAll("leaving"));

document.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  rearm(form);
  if (stages.get(form) === "leaving") release(form);
});

document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
  const button = target.closest("button");
  if (!button?.form) return;
  // A key's click has no count, and no place.
  if (button.type === "submit") finger = detail ? { x: clientX, y: clientY, button } : null;
  if (!button.matches("[data-again]")) return;
  rearm(button.form);
  button.form.querySelector('button:not([type="button"])').focus();
});

function keepClear() {
  const choices = finger && document.elementFromPoint(finger.x, finger.y)?.closest(CHOICES);
  if (!choices || choices.contains(finger.button) || moved.has(choices)) return;
  // Which margin moves it depends on whether it hangs from the top, or stands on the dock.
  for (let pixels = FINGER_PX; pixels <= FARTHEST_PX; pixels += FINGER_PX) {
    for (const side of ["marginTop", "marginBottom"]) {
      choices.style[side] = `${pixels}px`;
      const { top, bottom } = choices.getBoundingClientRect();
      const isClear = top > finger.y + FINGER_PX || bottom < finger.y - FINGER_PX;
      if (isClear && bottom <= innerHeight) return holdAside(choices, side);
      choices.style[side] = "";
    }
  }
}

// A question is soon answered, and must not move meanwhile. News may stay all evening, so it goes back.
function holdAside(choices, side) {
  moved.set(choices, { [side]: choices.style[side] });
  if (!choices.matches(".arrival")) return;
  setTimeout(() => {
    moved.delete(choices);
    choices.style[side] = "";
  }, ASIDE_MS);
}
