import re
from collections.abc import Sequence

from django import template

from characters.printing.columns import thresholds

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
