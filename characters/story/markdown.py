from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from characters.story.links import Link, Links, is_mark, key_of, phrases_after


def _mention(state: StateInline, silent: bool) -> bool:
    """A link to something hidden must come out exactly as one to nothing does."""
    if silent or not is_mark(state.src, state.pos):
        return False
    links: Links = {} if state.linkLevel else state.env["links"]
    phrases = phrases_after(state.src[: state.posMax], state.pos) if links else []
    words = next((phrase for phrase in phrases if key_of(phrase) in links), "")
    if link := links.get(key_of(words)):
        state.push("link_open", "a", 1).attrs = {"href": link.url}
        renamed = key_of(words) != key_of(link.name)
        state.push("text", "", 0).content = link.name if renamed else words
        state.push("link_close", "a", -1)
        state.pos += len(words)
    elif not state.src[state.pos + 1].isupper():
        return False  # Not a name, so the @ stays.
    state.pos += 1
    return True


# No pictures: one from another site would tell that site who reads the sheet.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)
_PARSER.inline.ruler.push("mention", _mention)


def render_markdown(text: str, links: Links | None = None) -> SafeString:
    return _rendered(text, tuple(links.items()) if links else ())


@lru_cache(maxsize=128)
def _rendered(text: str, links: tuple[tuple[str, Link | None], ...]) -> SafeString:
    tokens = _PARSER.parse(text, {"links": dict(links)})
    for token in tokens:
        if token.type.startswith("heading_"):
            # The page and its panels have the first two levels.
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))
