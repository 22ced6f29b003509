// What is switched off is not sent. It keeps its text, in case it is switched on again.
// A field is off while a choice in its form hides it, or its <details data-switch> is closed.
// A real die is off inside any closed <details>.

function isSwitchedOff(control) {
  for (let part = control.parentElement; part && part !== control.form; part = part.parentElement) {
    if (getComputedStyle(part).display === "none") return true;
    if (part.matches("details:not([open])") && (part.matches("[data-switch]") || control.matches("[data-once]"))) return true;
  }
  return false;
}

document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  // A sheet's editor and an import send whole sheets, whatever part of them is in view.
  const form = elt.closest("form:not([data-draft], [data-keep])");
  // Folding a list of radio buttons away does not take back the choice.
  const fields = [...(form?.elements ?? [])].filter(({ name, type }) => name && !["hidden", "radio", "submit"].includes(type));
  const on = fields.filter((control) => !isSwitchedOff(control));
  for (const { name, value } of fields.filter((control) => !on.includes(control))) {
    const sharers = on.filter((other) => other.name === name);
    const kept = formData.getAll(name).filter((sent) => sharers.length && (sent !== value || sharers.some((other) => other.value === sent)));
    formData.delete(name);
    for (const sent of kept) formData.append(name, sent);
  }
});
