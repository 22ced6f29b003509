from typing import Any

from django import template

from combat.tracker.forms import AnswerForm
from uhweb.pages.dock import dock_for

register = template.Library()


@register.inclusion_tag("pages/dock.html", takes_context=True)
def dock(context: template.Context) -> dict[str, Any]:
    seat = context.get("seat")
    return {
        "request": context.get("request"),
        "dock": dock_for(seat, context.get("table")) if seat else None,
        "answer_form": AnswerForm(auto_id="answer-%s"),
    }
