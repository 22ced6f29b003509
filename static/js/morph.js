// htmx's "morph" swap. The target becomes the server's copy, less what its reader has done to it:
// typed values, open <details>, refusals and anything marked `data-keep`.

// A panel on a page of its own is kept, unless it asks to be live.
const KEPT = "[data-keep]:not(#standalone-panel:has([data-live]))";
const ONE_TIME = 'form[id] > :is([name="csrfmiddlewaretoken"], [name="action_key"])';

htmx.defineExtension("morph", {
  handleSwap(style, target, fresh) {
    if (style !== "morph") return false;
    if (target.isConnected && fresh.firstElementChild) morph(target, fresh);
    return true;
  },
});

function morph(target, fresh) {
  const next = fresh.firstElementChild;
  const part = target.id === "page" ? "page" : "drawer";
  for (const details of target.querySelectorAll("details[id]")) {
    fresh.getElementById(details.id)?.toggleAttribute("open", details.open);
  }
  if (!document.dispatchEvent(new CustomEvent(`${part}:morphing`, { cancelable: true, detail: { fresh } }))) return;
  const edited = carryTypedValues(target, fresh);
  takeOneTimeFields(target, fresh);
  [target, next].forEach(closeUpLists);
  const touched = [...target.querySelectorAll("input, select, textarea")].filter(differsFromMarkup);
  const unchanged = (node, twin) => node.isEqualNode(twin) && !touched.some((control) => node.contains(control));
  const changed = []; // For htmx to wire up, which over the whole page costs as much as the morph.
  Idiomorph.morph(target, next, {
    callbacks: {
      afterNodeAdded: (node) => node.matches && changed.push(node),
      afterNodeMorphed: (node) => node.matches?.("form, [hx-get], [hx-post], [hx-trigger]") && changed.push(node),
      beforeNodeMorphed: (node, twin) => !unchanged(node, twin) && !node.matches?.(KEPT) && !isHeldPreview(node, edited),
      beforeNodeRemoved: (node) => !node.matches?.("[data-refusal], [data-decided], :has([data-decided])"),
    },
  });
  if (fresh.title) document.title = fresh.title;
  changed.forEach((element) => htmx.process(element));
  for (const form of edited) htmx.trigger(form, "refreshed");
  document.dispatchEvent(new Event(`${part}:morphed`));
}

// They differ on every refresh. Once they match, most forms need no morphing.
function takeOneTimeFields(target, fresh) {
  for (const field of target.querySelectorAll(ONE_TIME)) {
    const twin = fresh.getElementById(field.parentNode.getAttribute("id"))?.querySelector(`[name="${field.name}"]`);
    if (!twin || field.closest(KEPT)) continue;
    if (field.name === "action_key" && field.form.hasAttribute("data-unanswered")) {
      twin.value = field.value;
      twin.parentNode.toggleAttribute("data-unanswered", true);
    } else field.value = twin.value;
  }
}

// With spaces between its items, one new item at the top makes Idiomorph reinsert all the rest.
function closeUpLists(root) {
  for (const list of root.querySelectorAll("ol.rows, ul.rows")) {
    [...list.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).forEach((node) => node.remove());
  }
}

function differsFromMarkup(control) {
  if (control.options) return [...control.options].some((option) => option.selected !== option.defaultSelected);
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

// The server's copy of a preview is for the form's defaults, not for what was chosen.
function isHeldPreview(node, edited) {
  return node.matches?.("[data-preview]") && edited.has(node.closest("form"));
}

// Writes what was typed into the fresh copy, so that morphing finds nothing to change there.
function carryTypedValues(target, fresh) {
  const edited = new Set();
  for (const control of target.querySelectorAll("[data-typed]")) {
    // Not `form.elements`: outside a document, that misses controls tied to it by `form="…"`.
    const [id, name] = [control.form.getAttribute("id") ?? "", control.name].map(CSS.escape);
    const twins = [...fresh.querySelectorAll(`:is([id="${id}"] *, [form="${id}"])[name="${name}"]`)];
    const checkable = ["checkbox", "radio"].includes(control.type);
    const twin = checkable ? twins.find((other) => other.value === control.value) : twins[0];
    if (!twin || (control.type === "radio" && !control.checked)) continue;
    edited.add(control.form);
    twin.setAttribute("data-typed", "");
    if (control.type === "radio") twins.forEach((other) => other.removeAttribute("checked"));
    if (checkable) twin.toggleAttribute("checked", control.checked);
    else if (twin.options) [...twin.options].forEach((option) => option.toggleAttribute("selected", option.value === control.value));
    else if (control.type === "textarea") twin.textContent = control.value;
    else twin.setAttribute("value", control.value);
  }
  return edited;
}
