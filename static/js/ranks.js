// Boxes that take a rank or a number: typing replaces what is there, and − and + move a whole rank.

const TYPICAL = 3;
const ladder = [...document.getElementById("ranks").options];

function positionOf(text) {
  const typed = text.trim().toLowerCase();
  const named = ladder.findIndex(({ value, dataset }) => [value, dataset.short].some((name) => name.toLowerCase() === typed));
  if (named >= 0) return named;
  const number = typed.match(/-?\d+/);
  if (!number) return TYPICAL;
  // A bad reputation counts down from Shift 0.
  return Math.sign(number[0]) * ladder.findLastIndex(({ dataset }) => Number(dataset.lowest) <= Math.abs(number[0]));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-rank-step]");
  if (!button) return;
  const box = button.parentElement.querySelector("[data-rank]");
  const from = box.value || box.form.elements[box.name.split("-").at(-1)].value;
  const position = positionOf(from) + Number(button.dataset.rankStep);
  const rank = ladder[box.name === "popularity" ? Math.abs(position) : position];
  if (!rank) return;
  box.value = Math.sign(position) * rank.dataset.standard;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("focusin", ({ target }) => target.matches("[data-rank]") && target.select());

// In a draft, the halves of an ability move with it, rank for rank. On a saved sheet the server moves them.
const draft = document.querySelector("#editor[data-save]");
// By half: what it and its ability held when the half was last typed. Counting from there,
// a step to the end of the ladder and back, or a half-typed number, loses nothing.
const anchors = new WeakMap();

// Each ability's box with those of its two halves, in the usual form and in the others.
function* groups() {
  for (const fold of draft.querySelectorAll(".halves")) {
    const halves = fold.querySelectorAll("[data-rank]");
    const abilities = fold.parentElement.previousElementSibling.querySelectorAll("[data-rank]");
    for (const [index, ability] of abilities.entries()) {
      if (ability.name !== "popularity") yield [ability, [halves[2 * index], halves[2 * index + 1]]];
    }
  }
}

// An alternate form's blank box stands for the usual form's.
const positionAt = (ability, text) => positionOf(text || draft.elements[ability.name.split("-").at(-1)].value);

function follow(ability, halves) {
  const starts = halves.map((half) => anchors.get(half) ?? { own: half.defaultValue, from: ability.defaultValue });
  const offsets = starts.map(({ own, from }) => (own ? positionOf(own) - positionAt(ability, from) : 0));
  // On a sheet being copied out, uneven halves were typed ahead of their ability.
  if (!draft.matches(".by-points") && offsets[0] + offsets[1]) return;
  for (const [index, { own }] of starts.entries()) {
    if (!own) continue;
    const position = Math.min(Math.max(positionAt(ability, ability.value) + offsets[index], 0), ladder.length - 1);
    halves[index].value = position === positionOf(own) ? own : ladder[position].dataset.standard;
  }
}

// While capturing, so that the preview and the saved draft have the halves as they end up.
draft?.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-rank]")) return;
  for (const [ability, halves] of groups()) {
    if (target === ability) follow(ability, halves);
    if (halves.includes(target)) halves.forEach((half) => anchors.set(half, { own: half.value, from: ability.value }));
  }
}, true);
