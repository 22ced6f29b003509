// Tapping a token or a row targets it. The action panel's own pickers hold the choice: this only
// presses them, and shows what they say. `data-target` and `data-aims-at` each list combatants' ids.

const idsIn = (text) => text.split(/[ ,]/);
const panel = () => document.querySelector("#to-play:not([hidden]) form:has([data-aims-at])");
const actors = () => panel()?.elements.actors.value.split(",") ?? [];

// A move may bring a picker of its own, named `field:move`, or may need none.
function pickers() {
  const form = panel();
  if (!form) return [];
  const move = form.querySelector('[name="move"]:checked')?.value;
  const all = [...form.querySelectorAll("input[data-aims-at]:enabled")];
  const own = all.filter(({ name }) => name.endsWith(`:${move}`));
  return own.length || form.elements[`target:${move}`] ? own : all.filter(({ name }) => name === "target");
}

// Says whether it could be targeted. Whoever is acting is not, so that a tap picks their token up.
function aimAt(element) {
  const inputs = pickers();
  for (const id of idsIn(element.dataset.target ?? "")) {
    if (element.matches(".map-token") && actors().includes(id)) return false;
    const input = inputs.find(({ dataset }) => dataset.aimsAt === id) ?? inputs.find(({ dataset }) => idsIn(dataset.aimsAt).includes(id));
    input?.click();
    if (input) return true;
  }
  return false;
}

function drawShot() {
  const place = ({ style }) => ["x", "y"].map((axis) => style.getPropertyValue(`--to-${axis}`) || style.getPropertyValue(`--${axis}`)).join(" ");
  const from = actors().map((id) => document.querySelector(`.map-token[data-target~="${id}"]`)).find(Boolean);
  const targets = from ? [...document.querySelectorAll(".map-token[data-aimed]")] : [];
  document.getElementById("map-shot")?.setAttribute("d", targets.map((to) => `M${place(from)}L${place(to)}`).join(""));
}

function paint() {
  const inputs = pickers();
  const open = new Set(inputs.flatMap(({ dataset }) => idsIn(dataset.aimsAt)));
  const aimed = new Set(inputs.filter(({ checked }) => checked).flatMap(({ dataset }) => idsIn(dataset.aimsAt)));
  for (const element of document.querySelectorAll("main [data-target]")) {
    const ids = idsIn(element.dataset.target);
    element.toggleAttribute("data-aimable", ids.some((id) => open.has(id)));
    element.toggleAttribute("data-aimed", ids.some((id) => aimed.has(id)));
  }
  drawShot();
}

document.addEventListener("click", ({ target }) => {
  // A thumb need only come near a token, so map.js decides which was meant.
  const element = target.closest("main [data-target]:not(.map-token)");
  if (element && !target.closest("a, button, form, label, .chip-more")) aimAt(element);
});

document.addEventListener("token:tapped", (event) => aimAt(event.target) && event.preventDefault());
document.addEventListener("map:painted", drawShot);
for (const type of ["change", "page:morphed", "htmx:afterSwap"]) document.addEventListener(type, paint);
paint();
