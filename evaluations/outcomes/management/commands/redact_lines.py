from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from evaluations.agents import agent_directory
from evaluations.outcomes.report.formatting import counted
from evaluations.outcomes.streams.receiving import stream_name
from evaluations.outcomes.streams.redacting import redact_lines
from ledger.actors import OPERATOR
from ledger.errors import Refused


class Command(BaseCommand):
    help = "Erase the texts of some lines of an outcome stream for good. Their verdicts stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("agent", metavar="AGENT", help="its slug or its name")
        parser.add_argument("--stream", metavar="NAME", required=True, help="the stream's name")
        parser.add_argument("--lines", metavar="NUMBERS", default="", help="such as 3,10-20")
        parser.add_argument(
            "--containing", metavar="TEXT", default="", help="only lines whose texts hold this"
        )
        parser.add_argument("--reason", metavar="TEXT", required=True, help="why; it will be public")

    def handle(self, **options: Any) -> None:
        agent, name = agent_directory().find(options["agent"]), stream_name(options["stream"])
        stream = agent.streams.filter(name=name).first()
        if stream is None:
            raise Refused(f"{agent.slug} has no stream called {name}.")
        count = redact_lines(
            actor=OPERATOR,
            stream=stream,
            reason=options["reason"],
            numbers=options["lines"],
            containing=options["containing"],
        )
        self.stdout.write(f"Redacted the texts of {counted(count, 'line')}.")
        self.stdout.write("Export again and make a new backup: earlier copies still hold the text.")
