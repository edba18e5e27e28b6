"""Writes the table of kinds in docs/ledger-format.md from the declarations. A test fails when it is stale."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

import django

PAGE = Path(__file__).resolve().parents[1] / "docs" / "ledger-format.md"
HEADER = "| Kind | Facts | Body |\n|---|---|---|\n"


def _listed(keys: Iterable[str], older: dict[str, object]) -> str:
    return ", ".join(f"`{key}={json.dumps(older[key])}`" if key in older else f"`{key}`" for key in keys)


def page() -> str:
    from ledger.records import records

    table = HEADER
    for kind, record in records().items():
        older = dict(record.older)
        sealed = "*Sealed.* " if record.sealed else ""
        file = f"*File:* `{record.attachment.path.format(seq='<seq>')}`" if record.attachment else ""
        body = ". ".join(filter(None, [_listed([*record.texts, *record.codes], older), file]))
        table += f"| `{kind}` | {_listed(record.facts, older)} | {sealed}{body} |\n"
    return re.sub(rf"{re.escape(HEADER)}(\|.*\n)*", lambda _found: table, PAGE.read_text(), count=1)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")
    django.setup()
    PAGE.write_text(page())
