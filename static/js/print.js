// The Print button, and options that apply as soon as they are ticked.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

// The page refreshes itself from its address, which keeps the focus and the open list.
document.addEventListener("change", ({ target: { form } }) => {
  if (form?.id !== "print-options") return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  document.dispatchEvent(new Event("page:stale"));
});
