// Forms that post in the background: refusals beside their fields, steppers and double taps.

const DOUBLE_TAP_MS = 300;
const NOTICE_MS = 6000;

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

function showRefusals(form, errors, { focus }) {
  let first = null;
  for (const [name, texts] of Object.entries(errors)) {
    const control = form?.querySelector(`[name="${CSS.escape(name)}"]:not([type="hidden"])`);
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

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  target.setAttribute("data-typed", "");
  if (target.form.hasAttribute("hx-post")) clearRefusals(target.form);
});

// An answer of 200 from another address is the sign-in page.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, pathInfo } = event.detail;
  if (new URL(xhr.responseURL).pathname === new URL(pathInfo.finalRequestPath, location).pathname) return;
  event.preventDefault();
  location.reload();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { xhr, requestConfig, successful } = detail;
  const form = requestConfig.elt.closest("form");
  const isAction = requestConfig.verb === "post" && !requestConfig.elt.matches("[data-preview]");
  if (form && (isAction || !successful)) clearRefusals(form);
  if (successful) {
    if (!isAction || xhr.getResponseHeader("HX-Redirect")) return;
    form?.querySelectorAll("[data-typed]").forEach((control) => control.removeAttribute("data-typed"));
    // A real die, or a declaration of Karma, is for one roll.
    for (const control of form?.querySelectorAll("[data-once]") ?? []) {
      if (control.type === "checkbox") control.checked = false;
      else control.value = "";
    }
    form?.closest("details[data-close-when-done]")?.removeAttribute("open");
    document.dispatchEvent(new CustomEvent("action:done", { detail: { form, xhr } }));
  } else if (xhr.getResponseHeader("Content-Type") === "application/json") {
    showRefusals(form, JSON.parse(xhr.responseText).errors, { focus: isAction });
  } else if (isAction || xhr.status || !requestConfig.elt.matches("[data-preview]")) {
    notify(failureText(xhr.status));
  }
});

// On a quick network the page is ready for a new action before a double tap's second half lands.
let lastTap = 0;
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.type !== "submit" || !button.form) return;
  if (event.detail > 1 && event.timeStamp - lastTap < DOUBLE_TAP_MS) event.preventDefault();
  lastTap = event.timeStamp;
}, true);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.closest(".stepper").querySelector("input");
  const stepped = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(stepped, input.min), input.max);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

document.querySelectorAll("#notices > *").forEach(fadeLater);
