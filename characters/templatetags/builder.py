"""The builder's panels on other pages."""

from typing import Any

from django import template

from campaigns.models import Campaign
from characters.access import keeps
from characters.builder.bringing import may_take, own_heroes
from characters.builder.drafts import drafts_of
from characters.builder.records import record_for
from characters.models import Character

register = template.Library()


@register.inclusion_tag("builder/panels.html#drafts", takes_context=True)
def drafts_panel(context: template.Context) -> dict[str, Any]:
    """The user's drafts in the page's campaign, or outside a campaign all of them."""
    seat, drafts = context.get("seat"), drafts_of(context["user"])
    if seat and seat.borrowed:
        drafts = drafts.none()
    drafts = drafts.filter(campaign=seat.campaign) if seat else drafts
    return {"request": context["request"], "seat": seat, "drafts": drafts}


@register.inclusion_tag("builder/panels.html#personal", takes_context=True)
def personal_panel(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    return {
        "request": context["request"],
        "heroes": own_heroes(user),
        "personal": Campaign.objects.filter(personal_to=user).first(),
    }


@register.inclusion_tag("builder/panels.html#elsewhere", takes_context=True)
def heroes_elsewhere_panel(context: template.Context) -> dict[str, Any]:
    seat = context["seat"]
    elsewhere = own_heroes(seat.user).exclude(campaign=seat.campaign)
    return {
        "request": context["request"],
        "seat": seat,
        "heroes": [] if seat.borrowed else elsewhere,
    }


@register.inclusion_tag("builder/panels.html#links", takes_context=True)
def builder_links(context: template.Context, character: Character) -> dict[str, Any]:
    seat = context["seat"]
    return {
        "character": character,
        "record": record_for(seat, character) if keeps(seat, character) else None,
        "may_take": may_take(seat, character),
    }
