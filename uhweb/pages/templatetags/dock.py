from typing import Any

from django import template

from campaigns.live.shared_reads import shared_read
from campaigns.seats import Seat
from campaigns.web.blank_forms import blank_controls
from characters.notices.selectors import notices_for, users_notified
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
        "notices": notices_for(seat)[:1] if seat and _may_have_notices(seat) else [],
        "answer_form": blank_controls(AnswerForm),
    }


def _may_have_notices(seat: Seat) -> bool:
    """Asked once for the table. Dismissing one makes no revision, so this can only err to yes."""
    campaign = seat.campaign
    return not seat.is_judge and seat.user.pk in shared_read(
        campaign, "notified", lambda: users_notified(campaign)
    )
