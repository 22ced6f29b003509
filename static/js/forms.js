// Forms that post in the background: refusals beside their fields, and steppers.

const NOTICE_MS = 6000;
const BUSY = 503;

const sentBy = new WeakMap(); // By request: what each typed control held when it was sent.
const signedOut = new WeakSet();

const stateOf = (control) => `${control.checked} ${control.value}`;

function paragraph(text) {
  const element = document.createElement("p");
  element.className = "error";
  element.role = "alert";
  element.textContent = text;
  return element;
}

function fadeLater(notice) {
  notice.onclick = () => notice.remove();
  setTimeout(() => notice.remove(), NOTICE_MS);
}

function notify(text) {
  const notice = paragraph(text);
  const drawer = document.querySelector("#drawer[open] .panel-body");
  const board = drawer ?? document.getElementById("notices");
  [...board.children].find((earlier) => earlier.textContent === text)?.remove();
  board.append(notice);
  fadeLater(notice);
}

function clearRefusals(form) {
  form.querySelectorAll("[data-refusal]").forEach((message) => message.remove());
  form.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
}

// A choice in a form may bring controls of its own, named `field:choice`.
function controlFor(form, name) {
  const own = [...(form?.querySelectorAll(`[name^="${CSS.escape(name)}:"]`) ?? [])].find((control) => control.offsetParent);
  const control = own ?? form?.querySelector(`[name="${CSS.escape(name)}"]:not([type="hidden"])`);
  return control?.closest("fieldset")?.offsetParent === null && control.type === "radio" ? null : control;
}

function showRefusals(form, errors, { focus }) {
  let first = null;
  for (const [name, texts] of Object.entries(errors)) {
    const control = controlFor(form, name);
    if (!control) {
      notify(texts.join(" "));
      continue;
    }
    const message = paragraph(texts.join(" "));
    message.dataset.refusal = "";
    control.setAttribute("aria-invalid", "true");
    (control.closest(".field, fieldset") ?? form).append(message);
    control.closest("details")?.setAttribute("open", "");
    first ??= control;
  }
  if (focus) first?.focus();
}

function failureText(status) {
  if (status === 0) return "The server did not answer. Check the connection, then try again: it will not count twice.";
  if (status === 404) return "That is no longer there.";
  if (status === 403) return "That was not allowed. Reload the page and try again.";
  if (status < 500) return "That could not be read. It may be too long.";
  return "Something went wrong on the server, and nothing was changed.";
}

// It may have counted, so another try at the same thing carries the same key, which morph.js leaves alone.
function keepKeyIfUnanswered(form, { xhr, requestConfig }) {
  const key = form.elements.action_key;
  const unanswered = xhr.status === 0 || (xhr.status === BUSY && form.hasAttribute("data-unanswered"));
  const keep = Boolean(key && unanswered && form.querySelector("[data-typed], [data-again]"));
  if (form.toggleAttribute("data-unanswered", keep)) key.value = requestConfig.formData.get("action_key") ?? key.value;
}

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  target.setAttribute("data-typed", "");
  target.form.removeAttribute("data-unanswered");
  if (target.form.hasAttribute("hx-post")) clearRefusals(target.form);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const typed = requestConfig.elt.closest("form")?.querySelectorAll("[data-typed]") ?? [];
  sentBy.set(xhr, new Map([...typed].map((control) => [control, stateOf(control)])));
});

// An answer of 200 from another address is the sign-in page.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, pathInfo, requestConfig } = event.detail;
  if (new URL(xhr.responseURL).pathname === new URL(pathInfo.finalRequestPath, location).pathname) return;
  event.preventDefault();
  signedOut.add(xhr);
  const detail = { response: xhr.responseURL, sent: requestConfig.elt.matches("form") };
  if (document.dispatchEvent(new CustomEvent("page:leaving", { cancelable: true, detail }))) location.reload();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { xhr, requestConfig, successful } = detail;
  if (signedOut.has(xhr)) return;
  const form = requestConfig.elt.closest("form");
  const isAction = requestConfig.verb === "post" && !requestConfig.elt.matches("[data-preview]");
  if (form && (isAction || !successful)) clearRefusals(form);
  const isRetry = form?.hasAttribute("data-unanswered");
  if (isAction && form) keepKeyIfUnanswered(form, detail);
  if (successful) {
    if (!isAction || xhr.getResponseHeader("HX-Redirect")) return;
    // What was typed since then is for the next action.
    for (const [control, state] of sentBy.get(xhr)) if (stateOf(control) === state) control.removeAttribute("data-typed");
    // A real die, or a declaration of Karma, is for one roll.
    for (const control of form?.querySelectorAll("[data-once]:not([data-typed])") ?? []) {
      if (control.type === "checkbox") control.checked = false;
      else control.value = "";
    }
    form?.closest("details[data-close-when-done]")?.removeAttribute("open");
    // Plain: it has nothing to show but the changed page.
    const plain = xhr.status === 204 || xhr.getResponseHeader("X-Live-Revision") !== null;
    document.dispatchEvent(new CustomEvent("action:done", { detail: { form, xhr, plain } }));
  } else if (xhr.getResponseHeader("Content-Type") === "application/json") {
    showRefusals(form, JSON.parse(xhr.responseText).errors, { focus: isAction });
    if (isAction) document.dispatchEvent(new Event("action:refused"));
    // The page may be behind, or the form's key used up.
    if (isAction && (isRetry || !form?.querySelector("[data-typed]"))) document.dispatchEvent(new Event("page:stale"));
  } else if (isAction || xhr.status || !requestConfig.elt.matches("[data-preview]")) {
    notify(failureText(xhr.status));
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.closest(".stepper").querySelector("input");
  const stepped = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(stepped, input.min), input.max);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

document.addEventListener("page:notice", ({ detail }) => notify(detail));
document.querySelectorAll("#notices > *").forEach(fadeLater);
