"""Writes a backup and an export of a rich little site: `python -m tests.recovery.make_sample FOLDER`.

Those under `tests/recovery/stored/` are what released versions wrote. Add to them, and never remake one.
"""

import os
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

ORIGIN = "example.org/sample"
UPLOAD, UPLOADED = "streams/한글 sample.jsonl", b'{"task":"t","passed":true}\n\xff\x00'


def make_sample(folder):
    from django.conf import settings

    from evaluations.audit.redaction import redact
    from ledger.actors import OPERATOR
    from tests.audit.rich_site import RichSite
    from trustindex.first_run import set_up_site

    set_up_site(empty=True, tell=lambda message: None)
    redact(actor=OPERATOR, seqs=[RichSite().withdrawn.withdrawal.entry_id], reason="It named a person.")
    (settings.MEDIA_ROOT / UPLOAD).parent.mkdir(parents=True)
    (settings.MEDIA_ROOT / UPLOAD).write_bytes(UPLOADED)
    call_command("export", folder / "export")
    call_command("backup", folder / "backup.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="trustindex.settings", TRUSTINDEX_DATA_DIR=data, TRUSTINDEX_ORIGIN=ORIGIN
        )
        django.setup()
        make_sample(Path(sys.argv[1]))
