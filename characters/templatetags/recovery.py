"""Healing and rank conditionals, on the sheet and in the tracker."""

from django import template

from characters.downtime.selectors import outlook_of
from characters.hyper.selectors import HyperLine, hyper_lines
from rules.harm.vitals import Body

register = template.Library()


@register.simple_tag(takes_context=True)
def healing_outlook(context: template.Context, body: Body) -> str:
    return " ".join(outlook_of(body, context["seat"].campaign.options))


@register.simple_tag(takes_context=True)
def rank_conditionals(context: template.Context, body: Body) -> list[HyperLine]:
    campaign = context["seat"].campaign
    return hyper_lines(body, campaign.edition, campaign.clock)
