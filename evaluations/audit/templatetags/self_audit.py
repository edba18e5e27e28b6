from django import template

from evaluations.audit.models import SelfAudit

register = template.Library()


@register.simple_tag
def latest_self_audit() -> SelfAudit | None:
    return SelfAudit.objects.last()
