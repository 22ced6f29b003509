from typing import Any

from django import template

from campaigns.web.blank_forms import blank_controls
from characters.notices.selectors import notices_for
from combat.table import Table
from combat.tracker.forms import AnswerForm
from uhweb.pages.dock import dock_for

register = template.Library()


@register.inclusion_tag("pages/dock.html", takes_context=True)
def dock(context: template.Context) -> dict[str, Any]:
    seat, table = context.get("seat"), context.get("table")
    return {
        "request": context.get("request"),
        "dock": dock_for(seat, table if isinstance(table, Table) else None) if seat else None,
        "notices": notices_for(seat)[:1] if seat and not seat.is_judge else [],
        "answer_form": blank_controls(AnswerForm),
    }
