from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from evaluations.sheets.left_out import OPTIONAL
from evaluations.sheets.management.options import OUTCOMES, add_shared_arguments
from evaluations.sheets.methodology_import import import_methodology
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.problems import Findings
from evaluations.terminal import printable
from ledger.actors import OPERATOR
from methodology.models import Version


class Command(BaseCommand):
    help = "Import a methodology from YAML or a sheet with one item a row, or its translation from YAML."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="YAML, CSV, TSV or xlsx")
        parser.add_argument(
            "--label",
            default="",
            metavar="V",
            help="the version (default: the file's own, or the next number)",
        )
        parser.add_argument(
            "--weighting",
            choices=Version.Weighting.values,
            help="whether every axis or every item counts alike (default: the file's own, or axes)",
        )
        parser.add_argument(
            "--keep",
            action="store_true",
            help="take what a sheet leaves out, such as the text or the self-check, from the newest version",
        )
        parser.add_argument("--change-note", default="", metavar="TEXT", help="with --publish: what changed")
        add_shared_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        findings = Findings()
        result = import_methodology(
            actor=OPERATOR,
            file=File.at(options["file"], options["encoding"], options["worksheet"]),
            findings=findings,
            label=options["label"],
            weighting=options["weighting"] or "",
            publish=options["publish"],
            keep=options["keep"],
            change_note=options["change_note"],
        )
        spec, done = result.spec, OUTCOMES[result.outcome]
        for notice in findings.notices:
            self.stdout.write(f"Note: {notice}")
        if result.left_out:
            lost = ", ".join(str(OPTIONAL[name]) for name in result.left_out)
            self.stdout.write(f"Note: it leaves out these parts of the version before it: {lost}.")
        if result.translation:
            self.stdout.write(f"{done} the “{result.translation}” translation of methodology {spec.version}.")
            return
        count = len(spec.scheme().items)
        self.stdout.write(f"{done} methodology {spec.version}, weighted by {spec.weighting}. Items: {count}")
        for axis in spec.axes:
            self.stdout.write(f"  {printable(axis.title)}: {len(axis.items)}")
        if not result.version.is_published:
            self.stdout.write("It is a draft: publish it in the admin, or run this again with --publish.")
