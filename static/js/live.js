// Keeps the page up to date. The stream says only "revision N". `page:stale` then has htmx fetch
// the page's live part, by way of #refresher in base.html. An action's reply brings it unasked.

const POLL_MS = 2000;
const SILENCE_MS = 20000; // The stream's heartbeat comes every 15 seconds.
const REPLY_MS = 1000; // How long news waits for an action's reply, which is likely to bring it.

const [page, refresher, drawer, drawerRefresher] = ["page", "refresher", "drawer", "drawer-refresher"].map((id) => document.getElementById(id));
const { stream: streamUrl, poll: pollUrl } = page.dataset;

let source = null;
let lastHeard = 0;
let heard = null; // A revision that no request has been sent for.
let flight = null; // The refresh under way.
let wanted = false; // Another is queued behind it, or the last one failed.
const actions = new Set(); // The requests whose replies news is waiting for.

const shown = () => Number(page.dataset.revision);
const address = () => location.href.split("#")[0];
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
const refresh = () => tell("page:stale");

function showConnection(live) {
  const light = document.getElementById("connection");
  const state = live ? "live" : "lost";
  if (!light || light.dataset.state === state) return;
  light.dataset.state = state;
  light.textContent = live ? "Live" : "Reconnecting…";
}

function hear(text) {
  showConnection(true);
  heard = Number(text);
  if (flight || actions.size) return;
  // Not only a higher one: a restored backup takes the revision backward.
  if (heard !== shown()) refresh();
  heard = null;
}

function catchUp() {
  if (heard > shown() && !flight && !actions.size) refresh();
}

// Before htmx hears it, and sends the request or queues it.
addEventListener("page:stale", () => (wanted = true), true);

// With its #fragment, htmx would scroll there after every refresh.
refresher.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = address()));

refresher.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  [flight, wanted, heard] = [xhr, false, null];
  // By then htmx has sent any request that was queued.
  xhr.addEventListener("loadend", () => {
    if (flight !== xhr) return;
    flight = null;
    showConnection(!(wanted ||= xhr.status !== 200));
    if (!wanted) catchUp();
    if (!flight) tell("page:settled", { fresh: !wanted });
  });
});

refresher.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr: { status, responseURL }, pathInfo } = event.detail;
  const redirected = responseURL !== pathInfo.finalRequestPath;
  if (!redirected && ![403, 404].includes(status)) return;
  event.preventDefault();
  wanted = true;
  // What the page showed was hidden or deleted, so go somewhere that is still live.
  // Otherwise its reader was signed out or removed: a full load explains which.
  const { gone } = page.dataset;
  const to = status === 404 && gone && gone !== location.pathname ? gone : null;
  // Called off while the page holds typed text.
  if (tell("page:leaving", { response: responseURL, to })) to ? location.replace(to) : location.reload();
});

// An action finished meanwhile, and this answer may be from before it.
addEventListener("page:morphing", (event) => {
  if (!wanted || event.detail.fresh.firstElementChild.dataset.revision !== page.dataset.revision) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A refresh that fails is tried again, and is no news for forms.js.
for (const element of [refresher, drawerRefresher]) {
  for (const type of ["htmx:beforeOnLoad", "htmx:afterRequest"]) element.addEventListener(type, (event) => event.stopPropagation());
}

document.addEventListener("htmx:configRequest", ({ detail: { verb, elt, headers } }) => {
  if (verb === "post" && !elt.matches("[data-preview]")) headers["X-Live-Page"] = location.pathname + location.search;
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const asked = requestConfig.headers["X-Live-Page"];
  if (!asked) return;
  const stopWaiting = () => actions.delete(xhr) && catchUp();
  actions.add(xhr);
  setTimeout(stopWaiting, REPLY_MS);
  // After forms.js has dealt with the form, so that what was sent is not kept as typed.
  xhr.addEventListener("loadend", () => {
    const revision = xhr.getResponseHeader("X-Live-Revision");
    const current = !flight && !(Number(revision) < shown()) && asked === location.pathname + location.search;
    if (revision !== null && current) {
      wanted = false;
      htmx.swap(page, xhr.response, { swapStyle: "morph", ignoreTitle: true }, { contextElement: refresher, eventInfo: { target: page } });
    } else if (revision !== null) refresh();
    stopWaiting();
    if (revision !== null && !flight) tell("page:settled", { fresh: true });
  });
});

// It is swapped in above, so htmx need not parse it twice.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("X-Live-Revision") !== null) detail.shouldSwap = false;
});

document.addEventListener("action:done", ({ detail }) => {
  if (detail.xhr.getResponseHeader("X-Live-Revision") === null) refresh();
});

// The part of an open drawer that is marked `data-live` follows the page.
const livePanel = () => drawer.open && drawer.querySelector("[data-live]");

document.addEventListener("page:morphed", () => livePanel() && tell("drawer:stale"));

drawerRefresher.addEventListener("htmx:configRequest", (event) => {
  if (livePanel()) event.detail.path = livePanel().dataset.live;
  else event.preventDefault();
});

drawerRefresher.addEventListener("htmx:beforeSend", ({ detail: { xhr, target } }) => {
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 404 && target.isConnected && !target.querySelector("[data-typed]")) drawer.close();
  });
});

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
  // A hidden tab polls only if its title has a turn to tell of.
  if (document.hidden && !page.querySelector("[data-your-turn]")) return;
  if (wanted && !flight) refresh();
  if (Date.now() - lastHeard < SILENCE_MS) return;
  if (lastHeard) listen();
  try {
    const response = await fetch(pollUrl, { headers: { "X-Live-Refresh": "true" }, signal: AbortSignal.timeout?.(10000) });
    if (response.ok && !response.redirected) hear(await response.text());
    else if (response.status < 500) refresh(); // Which finds out why.
    else showConnection(false);
  } catch {
    showConnection(false);
  }
}

if (streamUrl) {
  listen();
  setInterval(tick, POLL_MS);
  setInterval(() => source?.readyState === EventSource.CLOSED && listen(), SILENCE_MS);
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", (event) => event.persisted && listen());
  addEventListener("pagehide", () => source?.close());
}
