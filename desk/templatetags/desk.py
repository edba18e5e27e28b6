from django import template

from desk.private_links import new_token

register = template.Library()
register.simple_tag(new_token)
