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
