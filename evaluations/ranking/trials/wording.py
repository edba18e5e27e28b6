"""The judge's findings as HTML, in the reader's language."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from evaluations.lab.judging.findings import Finding, Name, told
from evaluations.terminal import printable


def sentences(findings: list[Finding]) -> SafeString:
    # Both the sentences and the names in them are escaped. Code needs no quotation marks round it.
    return mark_safe(told(findings, lambda sentence: escape(gettext(sentence).replace("`", "")), _as_code))


def _as_code(order: Name | str) -> SafeString:
    template, text = (gettext(order.template), order.text) if isinstance(order, Name) else ("{text}", order)
    return format_html(template.strip("“”"), text=format_html("<code>{}</code>", printable(text)))
