"""Tags that every template has without loading them."""

import re
from secrets import token_hex
from typing import Any

from django import template
from django.core.paginator import Page, Paginator
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.seats import KEY_FIELD
from rules.ranks import rank_word
from rules.wording import signed

register = template.Library()
register.filter("signed", signed)
register.filter("rank_word", rank_word)

REMEMBERING = "remembering"
FIELDS_TO_COME = SafeString("<!--action fields-->")
"""Their place in a remembered block, where they are filled in anew for each reader."""

IN_A_PANEL = 20

_PATH = template.Variable("request.path")


@register.simple_tag(takes_context=True)
def action_fields(context: template.Context) -> SafeString:
    """The CSRF token, and a key that makes this form's action apply once."""
    if REMEMBERING in context:
        return FIELDS_TO_COME
    # Neither holds anything but letters and digits, and a tracker has dozens.
    return SafeString(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context.get("csrf_token")}">'
        f'<input type="hidden" name="{KEY_FIELD}" value="{token_hex(12)}">'
    )


@register.simple_block_tag(takes_context=True)
def action(
    context: template.Context, content: str, route: str, *args: object, **attrs: Any
) -> SafeString:
    """A form that posts to a route in the background. See campaigns.web.actions."""
    url = reverse(route, args=args)
    defaults = {
        "id": "-".join([route, *map(str, args)]),
        "hx-swap": "none",
        # A box that saves itself must end on its last state, however quickly it is ticked.
        "hx-sync": "this:queue last" if attrs.get("hx_trigger") == "change" else "this:drop",
    }
    given = {name.replace("_", "-"): value for name, value in attrs.items()}
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" novalidate{1}>{2}{3}</form>',
        url,
        flatatt(defaults | given),
        action_fields(context),
        content,
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str, *args: object) -> SafeString:
    url = reverse(route, args=args)
    current = {"aria-current": "page"} if _PATH.resolve(context) == url else {}
    return format_html('<a href="{}"{}>{}</a>', url, flatatt(current), label)


@register.simple_tag(takes_context=True)
def page_of(context: template.Context, rows: Any, key: str) -> Page[Any]:
    """For a page of several lists. `key` is this one's parameter and the id of its panel."""
    return Paginator(rows, IN_A_PANEL).get_page(context["request"].GET.get(key))


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, number: int, key: str = "") -> str:
    query = context["request"].GET.copy()
    query[key or "page"] = number
    return f"?{query.urlencode()}#{key}".removesuffix("#")


@register.filter
def initials(name: str) -> str:
    """Two letters for a token: `Dock thug 2` is D2, and `Rivet` is RI."""
    words: list[str] = re.findall(r"\w[\w'’]*", name) or ["?"]
    if len(words) > 1:
        return (words[0][0] + (words[-1][-2:] if words[-1].isdigit() else words[-1][0])).upper()
    return words[0][:2].upper()
