"""Markdown, within a budget. A text that would cost too much to format is shown as it was typed.

Work is counted in steps and not in seconds, so a text comes out alike on every machine. A step is
about one tag made, or one line or mark looked at.
"""

from dataclasses import dataclass
from hashlib import blake2b

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from characters.story.links import Links, is_mark, key_of, keyed_phrases_after
from rules.caching import SizedCache

TEXT_STEPS = 60_000
PAGE_STEPS = 150_000
CHARACTERS_KEPT = 4_000_000
_DEEPEST = 20
"""Beyond this the parser drops the rest of a block."""

_formatted: SizedCache[SafeString] = SizedCache(CHARACTERS_KEPT)


class _TooCostlyError(Exception):
    pass


@dataclass
class Budget:
    """Steps left. The texts of one list share a budget, and those in the cache take none of it."""

    steps: int = PAGE_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooCostlyError


def _count_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Asked at each block, and at each line that might end one, such as a table's row."""
    env = state.env
    steps = 1 + len(state.tokens) - env["tokens"]
    env["tokens"] = len(state.tokens)
    if not silent and state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        # A quote reads on to the next blank line, however little of that it then takes.
        steps += next((at for at in range(line, end) if state.isEmpty(at)), end) - line
    env["budget"].spend(steps)
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    state.env["budget"].spend(1)
    return False


def _mention(state: StateInline, silent: bool) -> bool:
    """A link to something hidden must come out exactly as one to nothing does, and cost as much."""
    if silent or not is_mark(state.src, state.pos):
        return False
    links: Links = {} if state.linkLevel else state.env["links"]
    phrases = keyed_phrases_after(state.src, state.pos, state.posMax)
    state.env["budget"].spend(len(phrases) // 3)
    words, key = next((phrase for phrase in phrases if phrase[1] in links), ("", ""))
    if link := links.get(key):
        state.push("link_open", "a", 1).attrs = {"href": link.url}
        state.push("text", "", 0).content = words if key == key_of(link.name) else link.name
        state.push("link_close", "a", -1)
        state.pos += len(words)
    elif not state.src[state.pos + 1].isupper():
        return False  # Not a name, so the @ stays.
    state.pos += 1
    return True


# No pictures: one from another site would tell that site who reads the sheet.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": _DEEPEST})
    .enable(["table", "strikethrough"])
    .disable("image")
)
_PARSER.block.ruler.before(
    "table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
_PARSER.inline.ruler.before("text", "count", _count_inline)
_PARSER.inline.ruler.push("mention", _mention)


def render_markdown(
    text: str, links: Links | None = None, budget: Budget | None = None
) -> SafeString:
    links, budget = links or {}, budget or Budget()
    key = blake2b(repr((text, list(links.items()))).encode(), digest_size=20).digest()
    if (html := _formatted.get(key)) is not None:
        return html
    if text and budget.steps <= 0:
        return _as_typed(text)
    # A text is given all of its own steps or none, so that what is kept is right for any page.
    steps = min(1_000 + 4 * len(text), TEXT_STEPS)
    own = Budget(steps)
    try:
        html = _html(text, links, own)
    except _TooCostlyError:
        html = _as_typed(text)
    budget.steps -= steps - own.steps
    return _formatted.keep(key, html, len(html))


def _as_typed(text: str) -> SafeString:
    return format_html('<p class="as-typed">{}</p>', text)


def _html(text: str, links: Links, budget: Budget) -> SafeString:
    longest = 10_000 + 10 * len(text)
    tokens = _PARSER.parse(text, {"links": links, "budget": budget, "tokens": 0})
    for token in tokens:
        if token.nesting > 0 and token.level + 1 >= _DEEPEST:
            raise _TooCostlyError
        if token.type.startswith("heading_"):
            # The page and its panels have the first two levels.
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    # An address that is written once may be used thousands of times, so it is added up first.
    if sum(map(_length_of_addresses, tokens)) > longest:
        raise _TooCostlyError
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    if len(html) > longest:
        raise _TooCostlyError
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))


def _length_of_addresses(token: Token) -> int:
    return sum(len(str(value)) for child in token.children or () for value in child.attrs.values())
