from django import template

from combat.awards.earnings import earnings_of
from combat.tracker.summary import epilogue_of

register = template.Library()
register.simple_tag(earnings_of)
register.simple_tag(epilogue_of)
