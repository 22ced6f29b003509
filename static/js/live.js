// Keeps the page up to date. The server says only "revision N"; the page then fetches itself
// again, one request at a time, and morphs into the answer.

const POLL_MS = 2000;
const SILENCE_MS = 20000; // The stream's heartbeat comes every 15 seconds.

const page = () => document.getElementById("page");
const { stream: streamUrl, poll: pollUrl } = page().dataset;

let source = null;
let lastHeard = 0;
let heardRevision = null;
let fetching = false;
let wanted = false;

function showConnection(live) {
  const light = document.getElementById("connection");
  const state = live ? "live" : "lost";
  if (!light || light.dataset.state === state) return;
  light.dataset.state = state;
  light.textContent = live ? "Live" : "Reconnecting…";
}

async function get(url) {
  const response = await fetch(url, {
    headers: { "X-Live-Refresh": "true" },
    signal: AbortSignal.timeout?.(10000),
  });
  const { gone } = page().dataset;
  // What the page showed was hidden or deleted, so go somewhere that is still live.
  const moved = response.status === 404 && url !== pollUrl && gone && gone !== location.pathname;
  // Otherwise signed out or removed: a full load explains which.
  if (moved || response.redirected || [403, 404].includes(response.status)) {
    // Called off while the page holds typed text.
    const leaving = new CustomEvent("page:leaving", { cancelable: true, detail: { response: response.url, to: moved ? gone : null } });
    if (document.dispatchEvent(leaving)) moved ? location.replace(gone) : location.reload();
  }
  if (!response.ok || response.redirected) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

async function refresh() {
  wanted = true;
  if (fetching) return;
  fetching = true;
  try {
    do {
      wanted = false;
      const revision = heardRevision;
      const html = await get(location.href);
      const fresh = new DOMParser().parseFromString(html, "text/html");
      // An action finished meanwhile, and this answer may be from before it.
      if (wanted && fresh.getElementById("page").dataset.revision === page().dataset.revision) continue;
      morphInto(fresh);
      wanted ||= heardRevision !== revision && heardRevision > Number(page().dataset.revision);
    } while (wanted);
    showConnection(true);
  } catch {
    wanted = true; // The next tick tries again.
    showConnection(false);
  } finally {
    fetching = false;
    document.dispatchEvent(new CustomEvent("page:settled", { detail: { fresh: !wanted } }));
  }
}

function hear(text) {
  heardRevision = Number(text);
  showConnection(true);
  if (!fetching && heardRevision !== Number(page().dataset.revision)) refresh();
}

function morphInto(fresh) {
  const next = fresh.getElementById("page");
  for (const details of page().querySelectorAll("details[id]")) {
    fresh.getElementById(details.id)?.toggleAttribute("open", details.open);
  }
  document.dispatchEvent(new CustomEvent("page:morphing", { detail: { fresh } }));
  const edited = carryTypedValues(fresh);
  takeOneTimeFields(fresh);
  [page(), next].forEach(closeUpLists);
  const touched = [...page().querySelectorAll("input, select, textarea")].filter(differsFromMarkup);
  const unchanged = (node, twin) => node.isEqualNode(twin) && !touched.some((control) => node.contains(control));
  Idiomorph.morph(page(), next, {
    callbacks: {
      beforeNodeMorphed: (node, twin) => !unchanged(node, twin) && !node.matches?.("[data-keep]") && !isHeldPreview(node, edited),
      beforeNodeRemoved: (node) => !node.matches?.("[data-refusal], [data-decided], :has([data-decided])"),
    },
  });
  document.title = fresh.title;
  htmx.process(page());
  for (const form of edited) htmx.trigger(form, "refreshed");
  document.dispatchEvent(new Event("page:morphed"));
}

// They differ on every refresh. Once they match, most forms need no morphing.
function takeOneTimeFields(fresh) {
  for (const field of page().querySelectorAll('form[id] > :is([name="csrfmiddlewaretoken"], [name="action_key"])')) {
    const twin = fresh.getElementById(field.parentNode.getAttribute("id"))?.querySelector(`[name="${field.name}"]`);
    if (!twin || field.closest("[data-keep]")) continue;
    if (field.name === "action_key" && field.form.hasAttribute("data-unanswered")) {
      twin.value = field.value;
      twin.form.toggleAttribute("data-unanswered", true);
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
function carryTypedValues(fresh) {
  const edited = new Set();
  for (const control of page().querySelectorAll("[data-typed]")) {
    const twins = [...(fresh.getElementById(control.form.getAttribute("id"))?.elements ?? [])]
      .filter((other) => other.name === control.name);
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

function listen() {
  source?.close();
  source = null;
  lastHeard = 0;
  // A browser allows six connections to one site, so a hidden tab gives its own up.
  if (document.hidden) return;
  source = new EventSource(streamUrl);
  source.onmessage = (event) => {
    lastHeard = Date.now();
    hear(event.data);
  };
  source.onerror = () => (lastHeard = 0);
}

// Polls while the stream is silent: after sleep, under WSGI, or behind a proxy that buffers.
async function tick() {
  if (document.hidden) return;
  if (wanted && !fetching) refresh();
  if (Date.now() - lastHeard < SILENCE_MS) return;
  if (lastHeard) listen();
  try {
    hear(await get(pollUrl));
  } catch {
    showConnection(false);
  }
}

document.addEventListener("action:done", refresh);
document.addEventListener("page:stale", refresh);

if (streamUrl) {
  listen();
  setInterval(tick, POLL_MS);
  setInterval(() => source?.readyState === EventSource.CLOSED && listen(), SILENCE_MS);
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", (event) => event.persisted && listen());
  addEventListener("pagehide", () => source?.close());
}
