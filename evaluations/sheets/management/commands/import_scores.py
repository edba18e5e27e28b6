from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from evaluations.arguments import date_argument
from evaluations.publishing.importing import Imported
from evaluations.sheets.management.options import OUTCOMES, add_shared_arguments
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.problems import Findings
from evaluations.sheets.scores_import import ScoreOptions, import_scores
from evaluations.terminal import printable
from ledger.actors import OPERATOR
from ledger.errors import Refused


class Command(BaseCommand):
    help = "Import evaluations from YAML, a sheet of items × agents, or one agent's report. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="YAML, CSV, TSV or xlsx")
        parser.add_argument(
            "--date",
            metavar="D",
            type=date_argument,
            help="of the evaluations (default: the file's, or today)",
        )
        parser.add_argument(
            "--methodology", default="", metavar="V", help="(default: the file's, or the newest published)"
        )
        parser.add_argument("--agent", default="", metavar="NAME", help="whose report the sheet is")
        parser.add_argument(
            "--map", type=Path, metavar="FILE", help="a CSV with the columns name,item, for names that differ"
        )
        parser.add_argument(
            "--provenance", default="", metavar="TEXT", help="who graded, such as model-labelled"
        )
        add_shared_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = ScoreOptions(
            name_map=options["map"] and File.at(options["map"], options["encoding"]),
            **{name: options[name] for name in ("date", "methodology", "agent", "provenance", "publish")},
        )
        files = [File.at(path, options["encoding"], options["worksheet"]) for path in options["files"]]
        findings = Findings()
        try:
            results = import_scores(actor=OPERATOR, files=files, options=chosen, findings=findings)
        except Refused as refusal:
            lines = [str(refusal), "Nothing was imported."]
            if findings.unmatched:
                lines.append(
                    "To match a name to an item, list it in a --map file with the columns name,item."
                )
            raise Refused("\n".join(lines)) from None

        for notice in findings.notices:
            self.stdout.write(f"Note: {notice}")
        for result in results:
            self.stdout.write(printable(_described(result)))
        counts = Counter[str](result.outcome for result in results)
        self.stdout.write(", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES) + ".")
        if any(result.evaluation.is_draft for result in results):
            self.stdout.write("To publish the drafts, use the admin, or run this again with --publish.")


def _described(result: Imported) -> str:
    evaluation, tally = result.evaluation, result.tally
    line = (
        f"{OUTCOMES[result.outcome]} {evaluation.agent.name}, {evaluation.date}, "
        f"methodology {evaluation.version.label}: {tally.yes} Y, {tally.no} N, {tally.na} N/A."
    )
    if result.carried:
        line += f" Carried over: {result.carried}."
    if result.new_agent:
        line += f" New agent: {evaluation.agent.slug}."
    if result.notes_left_out:
        line += " These answers were already there, so the file's notes and evidence were not imported."
    return line
