"""Writes docs/reference.md and the text of `--help` from the source. A test fails when either is stale."""

import os
from pathlib import Path
from unittest import mock

import django

from trustindex.cli import OVERVIEW

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
INTRODUCTION = """\
# Commands and settings

`make install` puts the `trustindex` command in `.venv/bin`; `manage.py` runs the same commands.
Exit status: 0 done; 1 refused or does not hold, with the cause on stderr; 2 wrong usage.
Commands that publish act as the operator, and the ledger says so.
This page is written by `make reference`.

## Settings

Settings are environment variables. None is needed to run locally.

| Variable | Default | Meaning |
|---|---|---|"""


def reference() -> str:
    from trustindex.configuration import SETTINGS
    from trustindex.site_commands import command_names, command_parser

    lines = [INTRODUCTION]
    for name, field in SETTINGS.items():
        lines.append(f"| `{name}` | {f'`{field.default}`' if field.default else ''} | {field.description} |")
    lines += ["", "## Commands"]
    with mock.patch.dict(os.environ, COLUMNS="100", NO_COLOR="1"):
        for name in command_names():
            lines += ["", f"### {name}", "", "```", command_parser(name).format_help().strip(), "```"]
    return "\n".join([*lines, ""])


def overview() -> str:
    from trustindex.site_commands import command_names, command_parser

    lines = ["usage: trustindex COMMAND [--help]", ""]
    for name in command_names():
        summary = " ".join((command_parser(name).description or "").split()).split(". ")[0].rstrip(".")
        lines.append(f"  {name:<20}{summary}")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")
    django.setup()
    PAGE.write_text(reference())
    OVERVIEW.write_text(overview(), "utf-8")
