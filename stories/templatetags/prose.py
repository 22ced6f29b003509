from html import unescape
from typing import Any

import nh3
from django import template
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from characters.story.markdown import Budget
from stories.mentions.reading import backlinks, rendered
from stories.pictures.services import url_of

GIST_LENGTH = 140

register = template.Library()
register.filter("picture_url", url_of)


@register.simple_tag(takes_context=True)
def prose(context: template.Context, row: Any, field: str) -> SafeString:
    """A text of the row, with the links that the page's seat may follow."""
    if "budget" not in context.render_context:
        context.render_context["budget"] = Budget()
    budget = context.render_context["budget"]
    html: SafeString = rendered(context["seat"], [row], field, budget=budget)[0].html[field]
    return html


@register.inclusion_tag("stories/search/mentions.html", takes_context=True)
def mentions_of(context: template.Context, row: Any) -> dict[str, Any]:
    seat = context["seat"]
    return {"found": [] if seat.is_guest else backlinks(seat, row.id)}


@register.filter
def gist(html: str, title: str = "") -> str:
    """The start of a rendered text, as plain words. It goes on from a title that trails off."""
    text = " ".join(unescape(nh3.clean(html, tags=set())).split(maxsplit=GIST_LENGTH))
    if title.endswith("…") and text.startswith(opening := title[:-1]):
        text = "…" + text.removeprefix(opening).lstrip()
    return Truncator(text).chars(GIST_LENGTH)
