// Keeps typed text within reach when its page, or only its form, goes away under it.

const RETRY_MS = 2000;

const notice = document.importNode(document.getElementById("unsaved-template").content, true).firstElementChild;
const box = notice.querySelector("textarea");
const page = () => document.getElementById("page");
const isSignIn = (url) => new URL(url).searchParams.has("next");

let retrying = 0;
let rescued = []; // Text whose field a refresh took away.
const watched = new Map();

function holdsWords(control) {
  return control.matches("textarea, input:is([type=text], :not([type]))")
    && control.form?.method === "post" && /\p{L}/u.test(control.value);
}

function labeled(control) {
  const label = control.labels[0]?.textContent.trim();
  return label ? `${label}: ${control.value}` : control.value;
}

// `data-unsaved` is on a form whose changes are more than its typed fields, such as a draft's.
function unsavedText() {
  const controls = [...document.querySelectorAll("[data-typed], [data-unsaved] :is(input, textarea)")].filter(holdsWords);
  const typed = (control) => control.hasAttribute("data-typed");
  return [...controls.filter(typed), ...controls.filter((control) => !typed(control))].map(labeled);
}

function show(why, texts) {
  for (const part of notice.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== why;
  const text = texts.join("\n\n");
  if (box.value !== text) box.value = text;
  if (notice.dataset.why === why && notice.open) return;
  notice.dataset.why = why;
  notice.close();
  document.body.prepend(notice);
  // Only another modal can be reached from over the drawer.
  if (document.querySelector("#drawer[open]")) notice.showModal();
  else notice.setAttribute("open", "");
}

// The page is about to reload or move, because the server will not give it any more.
document.addEventListener("page:leaving", (event) => {
  const texts = [...rescued, ...unsavedText()];
  if (!texts.length) return;
  event.preventDefault();
  const { response, to, sent } = event.detail;
  notice.querySelector("#unsaved-leave").href = to ?? location.pathname + location.search;
  if (!retrying || notice.open || sent) show(isSignIn(response) ? "signed-out" : "gone", texts);
  retrying ||= setInterval(() => document.hidden || document.dispatchEvent(new Event("page:stale")), RETRY_MS);
});

document.addEventListener("input", ({ target }) => {
  const formId = target.form?.getAttribute("id");
  if (!formId || !page().contains(target) || target.closest("[data-keep]")) return;
  const key = `${formId} ${target.name}`;
  if (holdsWords(target)) watched.set(key, { formId, name: target.name, text: labeled(target) });
  else watched.delete(key);
});

// A refresh may take a form away before the answer to its own action arrives.
const sending = new Set();
const formIdOf = ({ elt }) => elt.matches("form") && elt.getAttribute("id");
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const formId = formIdOf(detail);
  if (!formId) return;
  sending.add(formId);
  detail.xhr.addEventListener("loadend", () => {
    sending.delete(formId);
    const { status, responseURL } = detail.xhr;
    if (!status || status >= 400 || isSignIn(responseURL)) return rescue();
    for (const [key, field] of watched) if (field.formId === formId) watched.delete(key);
  });
});

function rescue() {
  const lost = [...watched].filter(([, { formId, name }]) => !sending.has(formId) && !document.getElementById(formId)?.elements?.[name]);
  for (const [key, { text }] of lost) {
    watched.delete(key);
    rescued.push(text);
  }
  if (lost.length) show("closed", rescued);
}

// Signing in again changes the token, and a refresh leaves kept forms and the drawer alone.
function renewTokens() {
  const tokens = [...document.getElementsByName("csrfmiddlewaretoken")];
  const fresh = tokens.find((token) => !token.closest("[data-keep], #drawer"));
  if (fresh) for (const token of tokens) token.value = fresh.value;
}

document.addEventListener("page:morphed", () => {
  if (retrying) {
    clearInterval(retrying);
    retrying = 0;
    renewTokens();
    if (rescued.length) show("closed", rescued);
    else notice.close();
  }
  rescue();
});

notice.querySelector("#unsaved-close").addEventListener("click", () => {
  rescued = [];
  notice.close();
});
