import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from evaluations.arguments import date_argument
from evaluations.scores_document import scores_document
from evaluations.standings import Ranking, Standing, ranking
from evaluations.terminal import printable
from evaluations.viewpoint import Viewpoint
from methodology.scoring import score_text

# Wide enough that no number is ever cut short; a narrow terminal wraps the lines instead.
UNLIMITED_WIDTH = 10_000


class Command(BaseCommand):
    help = "Print the ranking."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--as-of", metavar="D", type=date_argument, help="as it stood on this date")
        parser.add_argument("--methodology", metavar="V", help="under this version")
        parser.add_argument("--json", action="store_true", help="print JSON alone")

    def handle(self, *args: Any, **options: Any) -> str:
        index = ranking(Viewpoint(as_of=options["as_of"]), options["methodology"])
        if options["json"]:
            return json.dumps(scores_document(index), indent=2)
        when = f" as of {options['as_of']}" if options["as_of"] else ""
        if index.version is None or not (index.ranked or index.unranked):
            return f"No evaluation is published{when}."
        lines = [f"Methodology {index.version.label}{when}", _table(index)]
        lines += [
            f"Not graded under this version: {standing.slug}, "
            f"{score_text(standing.overall)} under {standing.version.label} on {standing.date}"
            + (f" ({_remarks(standing)})" if _remarks(standing) else "")
            for standing in index.unranked
        ]
        return "\n".join(lines)


def _remarks(standing: Standing) -> str:
    remarks = [f"some answers from {standing.carried_since}"] if standing.carried_since else []
    if standing.model_labelled:
        remarks.append("partly model-labelled" if standing.has_trials else "model-labelled")
    return ", ".join(remarks)


def _table(index: Ranking) -> str:
    assert index.version is not None
    numbers = [
        Column(title, justify="right") for title in (*(a.id for a in index.version.scheme.axes), "overall")
    ]
    table = Table(
        Column("rank", justify="right"), "agent", *numbers, "date", "", box=box.SIMPLE_HEAD, show_edge=False
    )
    for standing in index.ranked:
        table.add_row(
            str(standing.rank or "–"),
            # A name is text: no markup, and no terminal control characters.
            Text(printable(standing.name)),
            *(score_text(tally.score) for tally in standing.result.axes.values()),
            score_text(standing.overall),
            str(standing.date),
            _remarks(standing),
        )
    console = Console(width=UNLIMITED_WIDTH)
    with console.capture() as captured:
        console.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
