from django import template

from combat.moments.panels import latest_moment

register = template.Library()
register.simple_tag(latest_moment)
