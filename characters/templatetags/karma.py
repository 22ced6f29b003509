"""Panels for approvals, loan payments and stunts, which other pages take in."""

from typing import Any

from django import template

from characters.models import Character
from characters.stunts.selectors import progress_of, stunts_of
from characters.waiting import approvals_for, draws_to_approve, payments_for

register = template.Library()


@register.inclusion_tag("downtime/parts.html#waiting", takes_context=True)
def waiting_panel(context: template.Context, *, only_draws: bool = False) -> dict[str, Any]:
    seat = context["seat"]
    if only_draws:
        return {"approvals": draws_to_approve(seat)}
    return {"approvals": approvals_for(seat), "links": payments_for(seat)}


@register.inclusion_tag("downtime/parts.html#sheet-stunts", takes_context=True)
def stunts_panel(context: template.Context, character: Character) -> dict[str, Any]:
    """For a sheet that the seat may read."""
    edition = context["seat"].campaign.edition
    return {
        "card": context["card"],
        "stunts": [progress_of(stunt, edition) for stunt in stunts_of(character)],
    }
