from typing import Any

from django import template
from django.db.models import Exists, OuterRef, Q

from campaigns.live.shared_reads import shared_read
from campaigns.seats import Seat
from campaigns.web.blank_forms import blank_controls
from characters.notices.models import Notice
from characters.notices.selectors import notices_for, users_notified
from combat.table import Table
from combat.tracker.forms import AnswerForm
from stories.nights.selectors import issues_of
from uhweb.pages.dock import dock_for

register = template.Library()


@register.inclusion_tag("pages/dock.html", takes_context=True)
def dock(context: template.Context) -> dict[str, Any]:
    seat, table = context.get("seat"), context.get("table")
    pinned = dock_for(seat, table if isinstance(table, Table) else None) if seat else None
    if seat and pinned:
        pinned.keep_the_newest(_newest_notice(seat) if _may_have_notices(seat) else None)
    return {
        "request": context.get("request"),
        "dock": pinned,
        "notices": [pinned.notice] if pinned and pinned.notice else [],
        "answer_form": blank_controls(AnswerForm),
    }


def _newest_notice(seat: Seat) -> Notice | None:
    """A fight's awards are old news once a front page has summed them up."""
    later = issues_of(seat.campaign).filter(published=True, created_at__gt=OuterRef("created_at"))
    return notices_for(seat).filter(Q(topic=None) | ~Exists(later)).last()


def _may_have_notices(seat: Seat) -> bool:
    """Asked once for the table. Dismissing one makes no revision, so this can only err to yes."""
    campaign = seat.campaign
    return not seat.is_judge and seat.user.pk in shared_read(
        campaign, "notified", lambda: users_notified(campaign)
    )
