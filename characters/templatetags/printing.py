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
