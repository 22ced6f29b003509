// Offers names after an @ in a `data-mentions` field. With the value "whole", the field is one name.
// Only the words are put in: the server works out what they link to.

const TYPED = /(?<![\p{L}\p{N}\\@/])@(?!\s)([^\n@]{0,60})$/u;
const PAUSE_MS = 80;
const MIRRORED = ["font", "letterSpacing", "padding", "border", "boxSizing", "overflowWrap", "tabSize"];

const list = Object.assign(document.createElement("ul"), { id: "mention-list", className: "mention-list", popover: "manual" });
list.role = "listbox";
list.ariaLabel = "Link to";

let field = null;
let start = 0; // Where the name begins.
let dismissed = null; // The start of a name that needs no more help.
let lookup = null; // Settles when the list fits what is typed.
let asked = 0;
let spaced = null; // The caret, just after the space that follows a chosen name.

const isOpen = () => list.matches(":popover-open");
const isWhole = () => field.dataset.mentions === "whole";
const chosen = () => list.querySelector('[aria-selected="true"]');

function close() {
  asked += 1;
  lookup = null;
  if (isOpen()) list.hidePopover();
  for (const name of ["aria-controls", "aria-activedescendant"]) field?.removeAttribute(name);
}

function choose(option) {
  for (const each of list.children) each.ariaSelected = String(each === option);
  if (!option) return field.removeAttribute("aria-activedescendant");
  field.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

// A text area does not say where its caret is, so a hidden copy is laid out to find it.
function nameBox() {
  const box = field.getBoundingClientRect();
  if (isWhole()) return box;
  const [copy, mark, style] = [document.createElement("div"), document.createElement("span"), getComputedStyle(field)];
  for (const name of MIRRORED) copy.style[name] = style[name];
  const width = field.clientWidth + 2 * field.clientLeft;
  Object.assign(copy.style, { position: "fixed", visibility: "hidden", whiteSpace: "pre-wrap", width: `${width}px`, left: `${box.left}px`, top: `${box.top - field.scrollTop}px` });
  mark.textContent = field.value.slice(start - 1, field.selectionStart);
  copy.append(field.value.slice(0, start - 1), mark);
  document.body.append(copy);
  const found = mark.getBoundingClientRect();
  copy.remove();
  return found;
}

// On whichever side has room. The visual viewport is what a phone's keyboard leaves.
function place() {
  if (!isOpen()) return;
  const [{ top, bottom, left }, view] = [nameBox(), visualViewport];
  const [above, below] = [top - view.offsetTop, view.offsetTop + view.height - bottom];
  const under = below >= Math.min(list.scrollHeight + 12, above);
  list.style.maxHeight = `${(under ? below : above) - 12}px`;
  list.style.top = `${under ? bottom + 4 : top - 4 - list.offsetHeight}px`;
  list.style.left = `${Math.max(8, Math.min(left, view.width - list.offsetWidth - 12))}px`;
}

async function offer(typed) {
  const mine = (asked += 1);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (mine !== asked) return;
  const url = `${document.getElementById("page").dataset.names}?${new URLSearchParams({ q: typed })}`;
  const html = await fetch(url).then((reply) => (reply.ok && !reply.redirected ? reply.text() : "")).catch(() => "");
  if (mine !== asked) return;
  list.innerHTML = html;
  const finished = [...list.querySelectorAll(":scope > :not([data-new])")].some((each) => `${each.dataset.words} `.toLowerCase() === typed.toLowerCase());
  if (isWhole()) list.querySelectorAll("[data-new]").forEach((option) => option.remove());
  if (!list.children.length || finished || !field.isConnected) return close();
  // Outside an open drawer, it could not be tapped.
  const home = field.closest("dialog") ?? document.body;
  if (list.parentNode !== home) home.append(list);
  if (!isOpen()) list.showPopover();
  field.setAttribute("aria-controls", list.id);
  place();
  choose(isWhole() ? null : list.querySelector(":scope > :not([data-new])"));
}

function accept(option) {
  const { words, kind, new: url } = option.dataset;
  if (url) {
    const values = { kind, name: words, csrfmiddlewaretoken: field.form.elements.csrfmiddlewaretoken.value };
    htmx.ajax("POST", url, { values, swap: "none" });
  }
  field.focus();
  field.setSelectionRange(start, isWhole() ? field.value.length : field.selectionStart);
  const text = isWhole() || /^[ .,;:!?]/.test(field.value.slice(field.selectionEnd)) ? words : `${words} `;
  // Deprecated, but nothing else keeps the field's own undo.
  if (!document.execCommand("insertText", false, text)) {
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  dismissed = isWhole() ? null : start;
  spaced = text === words ? null : field.selectionStart;
  close();
}

// The space that came with a name gives way to punctuation, or to one typed from habit.
document.addEventListener("beforeinput", ({ target, data }) => {
  const untouched = target === field && spaced === field.selectionStart && spaced === field.selectionEnd;
  if (untouched && /^[ .,;:!?'’)]/.test(data ?? "")) field.setRangeText("", spaced - 1, spaced, "end");
  spaced = null;
});

document.addEventListener("input", ({ target, inputType }) => {
  if (!target.matches("[data-mentions]") || target !== document.activeElement || !document.getElementById("page").dataset.names) return;
  if (target !== field || inputType?.startsWith("delete")) dismissed = null;
  field = target;
  const typed = isWhole() ? field.value || undefined : TYPED.exec(field.value.slice(0, field.selectionStart))?.[1];
  if (typed === undefined) return close();
  start = isWhole() ? 0 : field.selectionStart - typed.length;
  if (!typed) dismissed = null;
  if (start === dismissed) close();
  else lookup = offer(typed);
});

document.addEventListener("keydown", async (event) => {
  if (event.target !== field || !isOpen() || event.isComposing) return;
  const { key } = event;
  const options = [...list.children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const takes = ["Enter", "Tab"].includes(key) && !event.shiftKey && chosen();
  if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) close();
  if (!step && !takes && key !== "Escape") return;
  event.preventDefault();
  event.stopPropagation();
  if (step) choose(options.at(((chosen() ? options.indexOf(chosen()) : Math.min(0, -step)) + step) % options.length));
  else if (takes) {
    await lookup;
    if (isOpen() && chosen()) accept(chosen());
    else if (key === "Enter") document.execCommand("insertLineBreak");
  } else {
    dismissed = start;
    close();
  }
}, true);

// The field keeps the focus, and so a phone keeps its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("li") && accept(target.closest("li")));
document.addEventListener("pointerdown", ({ target }) => list.contains(target) || close());
document.addEventListener("focusout", ({ target }) => target === field && close());
addEventListener("scroll", ({ target }) => target === list || place(), true);
visualViewport.addEventListener("resize", place);
