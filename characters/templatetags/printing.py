from django import template

from characters.printing.columns import thresholds

register = template.Library()
register.filter("thresholds", thresholds)
