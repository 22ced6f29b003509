from typing import Any

from django import template

from stories.mentions.reading import backlinks_of_rogue
from stories.rogues.models import Fate
from stories.rogues.selectors import Rogue, gallery

register = template.Library()


@register.inclusion_tag("stories/rogues/parts.html#panel", takes_context=True)
def rogues_panel(context: template.Context, most: int = 6) -> dict[str, Any]:
    """The latest met, or nothing."""
    seat = context["seat"]
    rogues = [] if seat.is_guest else [r for r in gallery(seat) if r.fate is not Fate.LEFT_OUT]
    return {"seat": seat, "rogues": rogues[:most], "total": len(rogues)}


@register.inclusion_tag("stories/search/mentions.html", takes_context=True)
def mentions_of_rogue(context: template.Context, rogue: Rogue) -> dict[str, Any]:
    return {"found": backlinks_of_rogue(context["seat"], rogue)}
