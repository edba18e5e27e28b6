from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from evaluations.agents import agent_directory
from evaluations.outcomes.models import Supplier, Upload
from evaluations.outcomes.options import add_reading_arguments
from evaluations.outcomes.report.formatting import between, counted, percent
from evaluations.outcomes.streams.actions import publish_stream
from evaluations.outcomes.streams.jobs import work_through
from evaluations.outcomes.streams.receiving import CHUNK_BYTES, receive_upload, refuse_too_large
from evaluations.terminal import printable
from ledger.actors import OPERATOR
from ledger.errors import Refused


class Command(BaseCommand):
    help = "Add a file's new lines to one of an agent's outcome streams."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("agent", metavar="AGENT", help="its slug or its name")
        parser.add_argument("file", metavar="FILE", type=Path, help="in any format that `outcomes` reads")
        parser.add_argument("--stream", metavar="NAME", required=True, help="made if it is new")
        parser.add_argument("--publish", action="store_true", help="make the stream public, for good")
        parser.add_argument(
            "--supplier",
            choices=Supplier.values,
            help="who ran the tasks; for a new stream, by default maker",
        )
        add_reading_arguments(parser)

    def handle(self, *, file: Path, **options: Any) -> None:
        agent = agent_directory().find(options["agent"])
        if file.is_dir():
            raise Refused(f"{file} is a folder. A stream takes one file at a time.")
        refuse_too_large(file.stat().st_size)
        with file.open("rb") as source:
            upload = receive_upload(
                actor=OPERATOR,
                agent=agent,
                stream=options["stream"],
                chunks=iter(partial(source.read, CHUNK_BYTES), b""),
                name=file.name,
                supplier=options["supplier"],
                encoding=options["encoding"],
                date_order=options["date_order"] or "",
                task_field=options["task_field"],
                passed_field=options["passed_field"],
                threshold=options["threshold"],
            )
        work_through(upload.stream_id, wait=True)
        upload.refresh_from_db()
        result, *remarks = (printable(each["message"]) for each in upload.said)
        for remark in remarks:
            self.stderr.write(f"{upload.name}: {remark}")
        if upload.state == Upload.State.REFUSED:
            raise Refused(result)
        stream = upload.stream
        if options["publish"]:
            publish_stream(actor=OPERATOR, stream=stream)
        figures = stream.batch_set.latest("first").figures
        self.stdout.write(result)
        self.stdout.write(
            f"{stream} is {'private' if stream.entry_id is None else 'public'}: "
            f"{figures['passed']:,} of {counted(figures['total'], 'line')} passed, "
            f"{percent(figures['pass_rate'])} (95% interval {between(figures['interval'])})."
        )
