from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No pictures: one from another site would tell that site who reads the sheet.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)


@lru_cache(maxsize=128)
def render_markdown(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            # The page and its panels have the first two levels.
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))
