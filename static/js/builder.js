// The dice builder: after each move, shows its result and what comes next.
// An answer or a die that was typed but not sent is saved before moving on.

const lineIds = () => [...document.querySelectorAll("#lines > [id]")].map((line) => line.id);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let before = null;

document.addEventListener("action:done", () => (before = new Set(lineIds())));

document.addEventListener("page:morphed", () => {
  if (!before) return;
  const fresh = lineIds().filter((id) => !before.has(id)).map((id) => document.getElementById(id));
  before = null;
  // The button that was pressed may be gone, and a keyboard's place with it.
  if (document.activeElement === document.body) {
    const next = document.querySelector("#next-move .primary") ?? document.querySelector(".pending h2");
    next?.focus({ preventScroll: true });
  }
  if (!fresh.length) return;
  const floor = document.getElementById("next-move").getBoundingClientRect().top;
  const top = fresh[0].getBoundingClientRect().top;
  const bottom = fresh.at(-1).getBoundingClientRect().bottom;
  // As far as the end of what is new, but never past its start.
  const distance = Math.min(Math.max(bottom - floor + 12, 0), top - 12);
  scrollBy({ top: distance, behavior: calm.matches ? "instant" : "smooth" });
});

function unsentAnswer() {
  return [...document.querySelectorAll(".own-answer [data-typed]")]
    .find((input) => input.value.trim() || !input.closest(".pending"));
}

function send(form) {
  return new Promise((resolve) => {
    form.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail.successful), { once: true });
    form.requestSubmit();
  });
}

document.addEventListener("click", async (event) => {
  const way = event.target.closest(".trail a, #next-move a, [data-moves-on]");
  const die = way?.matches("[data-moves-on]") && document.querySelector("#next-move .own-die");
  if (!way || !(unsentAnswer() || die?.value)) return;
  event.preventDefault();
  if (die?.value && !(await send(die.form))) return;
  for (let input = unsentAnswer(); input; input = unsentAnswer()) {
    if (!(await send(input.form))) return;
  }
  if (way.form) way.form.requestSubmit(way);
  else location.assign(way.href);
});

// Picking a suggestion takes the place of whatever was typed under it.
document.addEventListener("action:done", ({ detail }) => {
  detail?.form?.parentNode?.querySelector(":scope > .own-answer [data-typed]")?.removeAttribute("data-typed");
});
