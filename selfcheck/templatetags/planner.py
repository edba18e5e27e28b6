from django import template

from selfcheck.planner.exhibits import percent

register = template.Library()
register.filter("as_percent", percent)
