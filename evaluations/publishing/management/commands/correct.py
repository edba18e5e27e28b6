from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from evaluations.agents import agent_directory
from evaluations.arguments import date_argument
from evaluations.latest import latest_first
from evaluations.models import Agent, Evaluation
from evaluations.publishing.actions import correct_evaluation
from evaluations.rules import clock_warning
from evaluations.specs import ChangeSpec
from evaluations.viewpoint import NOW
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.writing import action
from methodology.templatetags.methodology import score


class Command(BaseCommand):
    help = "Publish a dated correction to one answer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("agent", metavar="AGENT", help="its slug or its name")
        parser.add_argument("item", metavar="ITEM", help="its id or its name")
        parser.add_argument("answer", metavar="ANSWER", help="Y, N or NA")
        parser.add_argument("--reason", metavar="TEXT", required=True, help="why; it will be public")
        parser.add_argument("--date", metavar="D", type=date_argument, help="default: today")
        parser.add_argument("--evidence", metavar="URL", action="append", help="may be repeated")
        parser.add_argument("--note", metavar="TEXT", help="the note to show beside the answer")
        parser.add_argument("--evaluation", metavar="ID", type=int, help="default: the agent's latest")

    def handle(self, *args: Any, **options: Any) -> None:
        change = ChangeSpec.checked({name: options[name] for name in ("item", "answer", "note", "evidence")})
        with action():
            evaluation = _evaluation_of(agent_directory().find(options["agent"]), options["evaluation"])
            correction = correct_evaluation(
                actor=OPERATOR,
                evaluation=evaluation,
                changes=[change],
                reason=options["reason"],
                date=options["date"],
            )
        item, old, new = correction.answers.values_list("item__key", "replaces__value", "value").get()
        before, after = (
            evaluation.scores.filter(correction=correction).values_list("previous__overall", "overall").get()
        )
        self.stdout.write(
            f"{evaluation.agent.slug}, {item}: {old} → {new} from {correction.date}. "
            f"Overall {score(before)} → {score(after)}. Ledger entry {correction.entry_id}."
        )
        if warning := clock_warning(correction.date):
            self.stderr.write(warning)


def _evaluation_of(agent: Agent, number: int | None) -> Evaluation:
    published = latest_first(NOW.evaluations().filter(agent=agent))
    if not published:
        raise Refused(f"{agent.slug} has no published evaluation.")
    if number is None:
        return published.filter(withdrawal=None).first() or published[0]
    for evaluation in published:
        if evaluation.pk == number:
            return evaluation
    known = ", ".join(f"{each.pk} ({each.date})" for each in reversed(published))
    raise Refused(f"{agent.slug} has no published evaluation {number}. It has: {known}.")
