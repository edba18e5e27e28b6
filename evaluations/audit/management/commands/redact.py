from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from evaluations.audit.redaction import redact
from evaluations.audit.repeats import drafts_holding, entries_holding, passages, places_of, texts_of
from evaluations.terminal import printable
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.reading import log_size


class Command(BaseCommand):
    help = (
        "Erase the text of ledger entries for good, with a public reason. "
        "It lists the other entries, sealed ones too, that hold the same text."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("seqs", type=int, nargs="+", metavar="ENTRY", help="an entry's number")
        mode = parser.add_mutually_exclusive_group(required=True)
        mode.add_argument("--reason", help="why, for the public")
        mode.add_argument("--dry-run", action="store_true", help="only list where else the text stands")

    def handle(self, *, seqs: list[int], reason: str | None, **options: Any) -> None:
        if unknown := set(seqs).difference(seq for seq in seqs if 0 <= seq < log_size()):
            raise Refused(f"The ledger has no entry {min(unknown)}.")
        wanted = passages({text for seq in seqs for text in texts_of(seq, sealed_too=True)})
        if reason is not None:
            for redaction in redact(actor=OPERATOR, seqs=seqs, reason=reason):
                self.stdout.write(f"Entry {redaction.redacts} is redacted, by entry {redaction.seq}.")
            self.stdout.write("Export again and make a new backup: earlier copies still hold the text.")
        places = [
            f"entry {repeat.seq} ({repeat.kind}): {place}{', only the same link' * repeat.is_shared_link}"
            for repeat, place in places_of(entries_holding(wanted, sealed_too=True))
            if repeat.seq not in seqs
        ] + [f"the unpublished {row._meta.verbose_name} “{row}”" for row in drafts_holding(wanted)]
        self.stdout.write(
            "Some of the same text stands in:" if places else "No other entry holds the same text."
        )
        for place in places:
            self.stdout.write(f"  {printable(place)}")
