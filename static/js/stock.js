// The stock gallery, and the trip to it from a new encounter.

// A live refresh fetches the page's address, so the search has to be kept in it.
document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "stock-search") return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});

const lineUp = document.querySelector("form[data-line-up]");

function setAside() {
  const typed = [...lineUp.querySelectorAll("[data-typed]")].map(({ name, value, checked }) => ({ name, value, checked }));
  sessionStorage.setItem(lineUp.id, JSON.stringify(typed));
}

function takeUp() {
  for (const { name, ...state } of JSON.parse(sessionStorage.getItem(lineUp.id)) ?? []) {
    const control = lineUp.elements[name];
    if (control) Object.assign(control, state).setAttribute("data-typed", "");
  }
  sessionStorage.removeItem(lineUp.id);
}

if (lineUp) {
  takeUp();
  lineUp.addEventListener("click", ({ target }) => target.closest("a") && setAside());
}
