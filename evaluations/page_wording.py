"""Rewords a command's message for a page, which has fields where the command has options."""

import re

from django.utils.translation import gettext, gettext_lazy

# An option, with the name that the API has for it if the message gives that too.
OPTION = re.compile(r"--([a-z][a-z-]*)(?:,? \w+ (?:encoding|date_order|passed_field|threshold))?")
SENTENCE_END = re.compile(r"(?<=\.) ")
# The forms take their labels from here, so a message names the field as the page does.
FIELD_LABELS = {
    "agent": gettext_lazy("Agent"),
    "date-order": gettext_lazy("Dates like 01/02/2026"),
    "encoding": gettext_lazy("Encoding"),
    "label": gettext_lazy("Version"),
    "passed-field": gettext_lazy("The verdict’s key, column or score"),
    "publish": gettext_lazy("Publish it at once, and not only as a draft"),
    "task-field": gettext_lazy("The task’s key or column"),
    "threshold": gettext_lazy("The least score that passes"),
    "worksheet": gettext_lazy("Worksheet"),
}


def for_a_page(message: str) -> str:
    """Translates a message, with fields for options. A sentence about any other option is left out."""
    sentences = SENTENCE_END.split(gettext(message))
    kept = (each for each in sentences if FIELD_LABELS.keys() >= set(OPTION.findall(each)))
    return OPTION.sub(lambda option: f"“{FIELD_LABELS[option[1]]}”", " ".join(kept))
