// A live refresh fetches the page's address, so the search has to be kept in it.

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "stock-search") return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});
