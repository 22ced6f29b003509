// Copy buttons. A plain-HTTP address on a LAN has no clipboard API, but the old command works.

const CONFIRMATION_MS = 2500;

async function copy(input) {
  input.select();
  input.setSelectionRange(0, input.value.length); // iOS ignores select().
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.textContent = copied ? "Copied" : "Copy it by hand";
  button.toggleAttribute("data-keep", true); // A live refresh would wipe the confirmation.
  setTimeout(() => {
    button.textContent = "Copy";
    button.removeAttribute("data-keep");
  }, CONFIRMATION_MS);
});
