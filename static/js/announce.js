// What a refresh means for someone who cannot see it: news is spoken, and the focus is not lost.

const announcer = document.getElementById("announcer");

// An element's data-announce is its news; when that is empty, its text is.
function news() {
  const marked = [...document.querySelectorAll("#page [data-announce]")];
  // A log speaks for itself.
  const wanted = marked.filter((each) => !(each.matches(".dock-last *") && document.querySelector('[role="log"]')));
  return new Set(wanted.map((each) => each.dataset.announce || each.textContent.trim()));
}

let told = news();
let focused = null;

document.addEventListener("focusin", ({ target }) => (focused = target.closest("main, .dock") && target));

document.addEventListener("page:morphed", () => {
  const present = news();
  const fresh = [...present].filter((text) => !told.has(text));
  if (fresh.length) announcer.replaceChildren(fresh.join(" "));
  told = present;
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    document.getElementById("main").focus({ preventScroll: true });
  }
});
