from django import template

from combat.awards.earnings import earnings_of

register = template.Library()
register.simple_tag(earnings_of)
