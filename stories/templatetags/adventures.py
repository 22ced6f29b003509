from typing import Any

from django import template

from stories.adventures import selectors

register = template.Library()


@register.inclusion_tag("stories/adventures/up_next.html", takes_context=True)
def scene_up_next(context: template.Context) -> dict[str, Any]:
    """Nothing for a player, or in a campaign with no scene left to play."""
    return {"scene": selectors.scene_up_next(context["seat"])}
