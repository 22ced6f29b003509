import re
from collections.abc import Sequence

from django import template
from django.utils.html import format_html

from characters.printing.columns import thresholds
from rules.build import Item

register = template.Library()
register.filter("thresholds", thresholds)


@register.filter
def run_on(lines: Sequence[str], separator: str) -> str:
    """One paragraph, with no period before a separator and no figure parted from its label."""
    parts = [*(line.removesuffix(".") for line in lines[:-1]), *lines[-1:]]
    return re.sub(r": (?=[+−]\d)", ":\N{NO-BREAK SPACE}", separator.join(parts))


@register.filter
def paragraphs(lines: Sequence[str]) -> list[list[str]]:
    """Short lines run on, but one of several sentences starts a paragraph."""
    groups: list[list[str]] = []
    for line in lines:
        if not groups or ". " in line:
            groups.append([])
        groups[-1].append(line)
    return groups


@register.filter
def name_in_bold(text: str, item: Item) -> str:
    """Where the text opens with the name of one of the item's attacks or uses."""
    title, _, rest = text.partition(". ")
    names = {getattr(mechanic, "name", None) for mechanic in item.mechanics}
    named = rest and title.removesuffix(" (stunt)") in names
    return format_html("<b>{}.</b> {}", title, rest) if named else text
