// Tells a player who is looking elsewhere that the table waits for them: a buzz, and the tab's title.
// `data-your-turn` is on the page all through their fight, and holds words only while it waits.

const BUZZ_MS = [120, 60, 120];

function markTitle() {
  const call = document.querySelector("[data-your-turn]")?.dataset.yourTurn;
  if (call) document.title = `▶ ${call} · ${document.title}`;
  return call;
}

let called = markTitle();

// Each refresh has just set the plain title.
document.addEventListener("page:morphed", () => {
  const call = markTitle();
  // Before its first tap, a page may not vibrate.
  if (call && call !== called && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  called = call;
});
