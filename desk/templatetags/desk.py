from django import template
from django.conf import settings

from desk.private_links import new_token

register = template.Library()
register.simple_tag(new_token)


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
