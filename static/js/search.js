// A search that follows the typing: it changes the page's address, and a live refresh does the rest.

const PAUSE_MS = 200;
let waiting = 0;

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-as-you-type")) return;
  clearTimeout(waiting);
  waiting = setTimeout(() => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    document.dispatchEvent(new Event("page:stale"));
  }, PAUSE_MS);
});
