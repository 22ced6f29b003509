// Moves tokens by drag, tap and keyboard. The server draws the map; what is in hand lives here,
// and is painted over each fresh copy of the page.

const UNIT = 100;
const DRAG_PX = 8;
const THUMB_PX = 24;
const STORIES_IN_AN_AREA = 10;
const MAX_STORIES = 1000;
const RULER_STEP = 0.25;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLIMBS = { "+": 1, "=": 1, "-": -1, PageUp: 1, PageDown: -1 };

const byId = (id) => document.getElementById(id);
const board = () => byId("map-board");
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const byRuler = () => "ruler" in board().dataset;

let picked = null; // The token in hand.
let aim = null; // Where it would go.
let press = null; // The pointer that is down on a token.
let dropped = false; // The click that ends a drag is not a tap.
let typedHeight = null;
let pointerType = "mouse";
let stale = false; // A refresh came while the page stood still.
let withGroup = false;
let targeted = null; // The token that the last tap targeted. Another tap picks it up.
let corners = []; // The areas that the Judge has tapped, to mark them.
let zoom = 1;
let followed = null;
const sent = new Map(); // Moves that the page does not show yet.

function spotOf(id) {
  const { x, y, height } = byId(`piece-${id}`).dataset;
  return sent.get(id)?.spot ?? (x ? { x: Number(x), y: Number(y), height: Number(height) } : null);
}

function settled({ x, y, height }) {
  const settle = (along, side) => {
    const inside = clamp(along, 0, side - 0.01);
    return byRuler() ? Number(inside.toFixed(2)) : Math.floor(inside) + 0.5;
  };
  return { x: settle(x, board().dataset.columns), y: settle(y, board().dataset.rows), height };
}

function pointAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board().getScreenCTM().inverse());
  return { x: x / UNIT, y: y / UNIT, height: (picked && spotOf(picked)?.height) || 0 };
}

const onMap = ({ x, y }) => x >= 0 && y >= 0 && x <= board().dataset.columns && y <= board().dataset.rows;
const nameOf = ({ x, y }) => String.fromCharCode(65 + Math.floor(x)) + (Math.floor(y) + 1);
const counted = (number, one, many) => `${number} ${number === 1 ? one : many}`;

// Only for the readout. The server measures for itself, by the same rule.
function distance(from, to) {
  const [a, b] = [from, to].map(({ x, y, height }) => [x, y, height / STORIES_IN_AN_AREA]);
  if (byRuler()) return Number(Math.hypot(...a.map((part, i) => part - b[i])).toFixed(1));
  return Math.max(...a.map((part, i) => Math.abs(Math.floor(part) - Math.floor(b[i]))));
}

// A thumb need only come near a small token.
function tokenNear({ clientX, clientY, target }) {
  const hit = target.closest(".map-token");
  if (hit || pointerType === "mouse") return hit;
  const gaps = [...document.querySelectorAll(".map-token")].map((token) => {
    const { x, y, width, height } = token.getBoundingClientRect();
    return [Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY), token];
  });
  return gaps.filter(([gap]) => gap < THUMB_PX).sort(([a], [b]) => a - b)[0]?.[1];
}

function statusText() {
  if (!picked) return corners.length === 1 ? "Tap another area to make a block." : "";
  const name = byId(`piece-${picked}`).dataset.name + (withGroup ? " and the group" : "");
  if (!aim) return `Tap an area for ${name}, or use the arrow keys.`;
  const from = spotOf(picked);
  const to = settled(aim);
  const up = to.height ? `, ${counted(to.height, "story", "stories")} up` : "";
  const far = from ? `: ${counted(distance(from, to), "area", "areas")}` : "";
  return `${name} to ${nameOf(to)}${up}${far}.${press ? "" : " Enter moves."}`;
}

function outline(spots) {
  const [x, y] = ["x", "y"].map((axis) => spots.map((spot) => Math.floor(spot[axis])).sort((a, b) => a - b));
  const span = (ends) => (ends.length ? ends.at(-1) - ends[0] + 1 : 0);
  const box = { x: x[0] ?? 0, y: y[0] ?? 0, width: span(x), height: span(y) };
  for (const [name, value] of Object.entries(box)) byId("map-aim").setAttribute(name, value * UNIT);
}

function paintBoard() {
  for (const token of document.querySelectorAll("[data-token]")) {
    const id = token.dataset.token;
    const spot = (id === picked && aim) || sent.get(id)?.spot;
    for (const axis of ["x", "y"]) token.style.setProperty(`--to-${axis}`, spot ? spot[axis] * UNIT : "");
    token.setAttribute("aria-pressed", id === picked);
    token.toggleAttribute("data-held", id === picked && Boolean(press?.dragging));
  }
  const from = aim && spotOf(picked);
  byId("map-trail").setAttribute("d", from ? `M${from.x * UNIT} ${from.y * UNIT}L${aim.x * UNIT} ${aim.y * UNIT}` : "");
  outline(aim ? [settled(aim)] : corners);
  document.dispatchEvent(new Event("map:painted"));
}

function paint() {
  if (picked && !byId(`piece-${picked}`)) picked = aim = null;
  if (!byId("map-mover")) return;
  paintBoard();
  byId("map").toggleAttribute("data-picking", Boolean(picked));
  byId("map").toggleAttribute("data-marking", corners.length > 0);
  const text = statusText();
  if (byId("map-status").textContent !== text) byId("map-status").textContent = text;
  if (press?.dragging) return; // Showing controls now could shift the map under the finger.
  const spot = picked && (aim ?? spotOf(picked));
  if (byId("map-who")) byId("map-who").value = picked ?? "";
  document.querySelectorAll("#map [data-pick]").forEach((button) => button.setAttribute("aria-pressed", button.dataset.pick === picked));
  byId("map-height").hidden = !spot || "thing" in byId(`piece-${picked}`).dataset;
  byId("map-stories").value = typedHeight ?? spot?.height ?? 0;
  byId("map-group").hidden = !picked || !("grouped" in byId(`piece-${picked}`).dataset);
  byId("map-group").setAttribute("aria-pressed", withGroup);
  const mark = byId("map-mark");
  if (!mark) return;
  byId("map-lift").hidden = !spot;
  const block = corners.map(nameOf).join("-");
  mark.search = block && `?areas=${block}`;
  mark.hidden = !block;
  mark.textContent = `Mark ${block}`;
}

// A token that stands for a whole group moves them all. A copy chosen by name goes alone.
function pick(id, { alone = false } = {}) {
  if (id !== picked) withGroup = !alone && Boolean(byId(`token-${id}`)?.hasAttribute("data-whole-group"));
  [picked, aim, corners, typedHeight, targeted] = [id || null, null, [], null, null];
  paint();
}

function post(id, values) {
  const group = withGroup ? { whole_group: "on" } : {};
  // A key of its own, since the next move may come before the page has a fresh one.
  const action_key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  htmx.ajax("POST", byId(`piece-${id}`).dataset.url, {
    source: byId("map-mover"), swap: "none", values: { ...values, ...group, action_key },
  });
  return action_key;
}

function send(to, { keep = false } = {}) {
  const spot = settled(to);
  const moved = keep && !aim ? { height: spot.height } : spot;
  sent.set(picked, { spot, key: post(picked, moved) });
  pick(keep ? picked : null);
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  for (const [id, move] of sent) {
    if (move.key !== detail.requestConfig.parameters.action_key) continue;
    if (detail.successful) move.saved = true;
    else sent.delete(id);
    paint();
  }
});

// On a map larger than its window, whoever is up comes into view.
function follow() {
  const [view, token] = [byId("map-window"), document.querySelector(".map-token.up")];
  if (!token || token.id === followed || picked) return;
  followed = token.id;
  const [outer, inner] = [view, token].map((each) => each.getBoundingClientRect());
  if (inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  view.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
}

// Firefox can go on fitting the map to a height that its window had halfway through a refresh.
function refit() {
  const view = byId("map-window");
  if (!view) return;
  const believed = parseFloat(getComputedStyle(byId("map-sheet"), "::before").height);
  if (!(Math.abs(believed - view.clientHeight) > 1)) return;
  const { scrollLeft, scrollTop } = view;
  view.style.containerType = "normal";
  view.getBoundingClientRect();
  view.style.containerType = "";
  view.scrollTo(scrollLeft, scrollTop);
}

document.addEventListener("page:morphed", () => {
  requestAnimationFrame(refit);
  stale = Boolean(press);
  if (press) return;
  for (const [id, move] of sent) if (move.saved) sent.delete(id);
  paint();
  follow();
});

// While a token is held the page stands still, so nothing moves under the finger.
function release() {
  const { dragging } = press;
  press = null;
  dropped = dragging;
  byId("main").removeAttribute("data-keep");
  if (stale) document.dispatchEvent(new Event("page:stale"));
  stale = false;
  return dragging;
}

document.addEventListener("pointerdown", (event) => {
  if (press || event.button) return;
  dropped = false;
  pointerType = event.pointerType;
  const id = event.target.closest("#map-sheet") && tokenNear(event)?.dataset.token;
  if (!id) return;
  press = { id, pointer: event.pointerId, x: event.clientX, y: event.clientY, dragging: false };
  byId("main").setAttribute("data-keep", "");
});

document.addEventListener("pointermove", (event) => {
  if (press?.pointer !== event.pointerId) return;
  if (!press.dragging) {
    if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PX) return;
    press.dragging = true;
    pick(press.id);
  }
  aim = pointAt(event);
  paint();
});

document.addEventListener("pointerup", (event) => {
  if (press?.pointer !== event.pointerId || !release()) return;
  if (picked && onMap(pointAt(event))) send(pointAt(event));
  else pick(null);
});

document.addEventListener("pointercancel", (event) => {
  if (press?.pointer === event.pointerId && release()) pick(null);
});

// A near miss is outside the token, and so outside its touch-action.
document.addEventListener("touchmove", (event) => press && event.cancelable && event.preventDefault(), { passive: false });

// targets.js cancels the event if it takes the tap.
const aimAt = (token) => !token.dispatchEvent(new Event("token:tapped", { bubbles: true, cancelable: true }));

function tap(event) {
  const point = pointAt(event);
  const token = tokenNear(event);
  const near = token?.dataset.token;
  if (!picked && token && token.id !== targeted && aimAt(token)) return void (targeted = token.id);
  if (!byId("map-mover")) return;
  const from = picked && spotOf(picked);
  const goesNowhere = from && (byRuler() ? near === picked : nameOf(from) === nameOf(point));
  if (picked && !goesNowhere && onMap(point)) return send(point);
  if (picked || near) return pick(near === picked ? null : near);
  if (!byId("map-mark") || !onMap(point)) return;
  const again = corners.length && nameOf(corners.at(-1)) === nameOf(point);
  corners = again ? [] : [...(corners.length === 1 ? corners : []), settled(point)];
  paint();
}

function climbTo(height) {
  const spot = picked && (aim ?? spotOf(picked));
  if (spot) send({ ...spot, height: clamp(Math.round(height) || 0, 0, MAX_STORIES) }, { keep: true });
}

function zoomBy(step) {
  const view = byId("map-window");
  const middle = [(view.scrollLeft + view.clientWidth / 2) / view.scrollWidth, (view.scrollTop + view.clientHeight / 2) / view.scrollHeight];
  zoom = clamp(zoom * Math.SQRT2 ** step, 0.25, 4);
  document.documentElement.style.setProperty("--map-zoom", zoom);
  view.scrollTo(middle[0] * view.scrollWidth - view.clientWidth / 2, middle[1] * view.scrollHeight - view.clientHeight / 2);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { pick: wanted, climb, zoom: step } = button?.dataset ?? {};
  if (event.target.closest("#map-sheet")) return void (dropped || tap(event));
  targeted = null;
  if (wanted) {
    pick(wanted === picked ? null : wanted, { alone: true });
    byId("map-menu").open = false;
    byId("map-window").scrollIntoView({ block: "nearest" });
    (byId(`token-${wanted}`) ?? byId("map-window")).focus();
  } else if (climb) climbTo(Number(byId("map-stories").value) + Number(climb));
  else if (step) zoomBy(Number(step));
  else if (button?.id === "map-done") pick(null);
  else if (button?.id === "map-group") {
    withGroup = !withGroup;
    paint();
  } else if (button?.id === "map-lift") {
    post(picked, "thing" in byId(`piece-${picked}`).dataset ? { area: "" } : { lift: "on" });
    pick(null);
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "map-stories") typedHeight = target.value;
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "map-who") pick(target.value, { alone: true });
  if (target.id === "map-stories") climbTo(Number(target.value));
});

document.addEventListener("action:done", ({ detail }) => {
  if (detail.form?.id.startsWith("map-areas")) corners = [];
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && (picked || corners.length)) {
    if (press) release();
    return pick(null);
  }
  if (target.id === "map-stories" && key === "Enter") {
    event.preventDefault();
    return climbTo(Number(target.value));
  }
  const id = target.dataset?.token ?? (target.id === "map-window" && picked);
  const confirms = key === "Enter" || key === " ";
  if (!id || !(confirms || key in ARROWS || key in CLIMBS) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (confirms) return aim && id === picked ? send(aim) : pick(id === picked ? null : id);
  if (id !== picked) pick(id);
  const from = aim ?? spotOf(id);
  const [across, down] = (ARROWS[key] ?? [0, 0]).map((part) => part * (byRuler() ? RULER_STEP : 1));
  const height = clamp((from?.height ?? 0) + (CLIMBS[key] ?? 0), 0, MAX_STORIES);
  aim = settled(from ? { x: from.x + across, y: from.y + down, height } : { x: 0.5, y: 0.5, height });
  paint();
  byId("map-aim").scrollIntoView({ block: "nearest", inline: "nearest" });
});

paint();
follow();
