// A key presses the button that names it in aria-keyshortcuts. Keys pressed while the page is
// still catching up with the last action wait for it, or they would press buttons already spent.

const MOST_WAITING = 5;

let stage = "ready"; // Then "posting", then "refreshing".
let waiting = [];

function buttonFor(key) {
  const buttons = [...document.querySelectorAll(`#page [aria-keyshortcuts="${CSS.escape(key)}"]:not([hidden] *)`)];
  return buttons.find((button) => button.offsetParent) ?? buttons[0];
}

function openQuestion() {
  return document.querySelector('main [name="question"]')?.value;
}

function giveUp() {
  stage = "ready";
  waiting = [];
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea");
  // A damage box keeps the focus after its hit, and has no use for letters.
  const spare = event.target.matches(".damage-box :placeholder-shown") && /^[a-z]$/i.test(event.key);
  if ((typing && !spare) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.length !== 1 || document.querySelector("dialog[open]")) return;
  const key = event.key.toUpperCase();
  const button = buttonFor(key);
  if (!button) return;
  event.preventDefault();
  if (stage === "ready") button.click();
  else if (waiting.length < MOST_WAITING) waiting.push({ key, seen: openQuestion() });
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb === "post") stage = "posting";
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post" && !detail.successful) giveUp();
});

document.addEventListener("action:done", () => (stage = "refreshing"));

document.addEventListener("page:settled", ({ detail: { fresh } }) => {
  if (stage !== "refreshing") return;
  stage = "ready";
  const next = fresh && waiting.shift();
  // Nobody means to answer a question that they have not seen.
  const button = next && [undefined, next.seen].includes(openQuestion()) && buttonFor(next.key);
  if (button) button.click();
  else giveUp();
});
