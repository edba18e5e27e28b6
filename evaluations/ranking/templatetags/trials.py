"""Small pieces of the pages about trials."""

from django import template

from evaluations.ranking.trials.results import tried_evaluations
from evaluations.ranking.trials.wording import sentences
from evaluations.terminal import printable
from ledger.remembering import remembered

register = template.Library()
register.filter(sentences)

# A screen's last lines hold the question or the result. Those above the task are the agent's welcome.
LAST_LINES = 18
TASK_MARK = "(lab-task-"


@register.simple_tag
@remembered
def index_has_trials() -> bool:
    return tried_evaluations().exists()


@register.filter
def as_text(text: str) -> str:
    """Text from a report, with its lines kept and every other control character spelled out."""
    return "\n".join(map(printable, text.splitlines()))


@register.inclusion_tag("ranking/trial/screen.html")
def screen(text: str, whole: bool = False) -> dict[str, str]:
    lines = as_text(text).split("\n")
    task = next((number for number, line in enumerate(lines) if TASK_MARK in line), 0)
    cut = max(task, len(lines) - LAST_LINES)
    if whole or cut < 3:
        cut = 0
    return {"earlier": "\n".join(lines[:cut]), "last": "\n".join(lines[cut:])}
