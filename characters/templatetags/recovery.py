"""Healing and rank conditionals, on the sheet and in the tracker."""

from django import template

from characters.downtime.selectors import outlook_of
from characters.hyper.selectors import HyperLine, hyper_lines
from characters.switches import SwitchLine, switches_of
from rules.harm.conditions import Kind
from rules.harm.treatments import Heal, Impose, Lift, Treatment, needs_judge
from rules.harm.vitals import Body

register = template.Library()


@register.simple_tag(takes_context=True)
def healing_outlook(context: template.Context, body: Body) -> str:
    return " ".join(outlook_of(body, context["seat"].campaign.options))


@register.simple_tag(takes_context=True)
def rank_conditionals(context: template.Context, body: Body) -> list[HyperLine]:
    campaign = context["seat"].campaign
    return hyper_lines(body, campaign.edition, campaign.clock)


@register.simple_tag(takes_context=True)
def may_heal(context: template.Context, body: Body) -> bool:
    return _may(context, Heal(1), body)


@register.simple_tag(takes_context=True)
def may_impose(context: template.Context, body: Body) -> bool:
    return _may(context, Impose(Kind.CUSTOM), body)


@register.simple_tag(takes_context=True)
def may_lift(context: template.Context, body: Body, kind: Kind, name: str = "") -> bool:
    return _may(context, Lift(kind, name), body)


@register.simple_tag
def switches(body: Body) -> list[SwitchLine]:
    return switches_of(body)


def _may(context: template.Context, treatment: Treatment, body: Body) -> bool:
    """So that a panel offers no button that will be refused."""
    return context["seat"].is_judge or not needs_judge(treatment, body)
