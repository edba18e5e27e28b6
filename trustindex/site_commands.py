"""Running the commands that need the site's database."""

import argparse
import difflib
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation

from ledger.errors import Refused
from trustindex.cli import OVERVIEW, STANDALONE_COMMANDS, standalone_parser
from trustindex.recovery.unfinished import refuse_unfinished_restore

OUR_PACKAGES = ("trustindex", "selfcheck", "evaluations", "methodology", "desk", "ledger")
MAKE_A_SITE = ("init", "serve", "restore")
MIGRATE_A_SITE = ("load_edition",)


def site_commands() -> dict[str, str]:
    """This project's commands by name, with the app of each. Django's own run, but are not listed."""
    return {name: app for name, app in get_commands().items() if app.partition(".")[0] in OUR_PACKAGES}


def command_parser(name: str) -> argparse.ArgumentParser:
    """A parser with the command's own options, and not those that Django gives to all."""
    if name in STANDALONE_COMMANDS:
        return standalone_parser(name)
    command = load_command_class(site_commands()[name], name)
    parser = argparse.ArgumentParser(prog=f"trustindex {name}", description=command.help)
    command.add_arguments(parser)  # type: ignore[arg-type]
    return parser


def command_names() -> list[str]:
    return sorted([*site_commands(), *STANDALONE_COMMANDS])


def _require_site(*, up_to_date: bool = True) -> None:
    no_site = Refused(
        f"There is no site in {settings.DATA_DIR}. Run `trustindex init`, or set TRUSTINDEX_DATA_DIR."
    )
    if connection.vendor == "sqlite" and not settings.DATA_DIR.is_dir():
        raise no_site
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        raise no_site
    if up_to_date and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refused("The database is older than this release. Run `trustindex init` to migrate it.")


def _execute(name: str, words: list[str]) -> None:
    """Runs a command, and finishes any redaction that was cut short once the database is up to date."""
    # It needs the models.
    from ledger.redacting import finish_owed_scrub

    migrates = name in (*MAKE_A_SITE, *MIGRATE_A_SITE)
    if name in site_commands() and name not in MAKE_A_SITE:
        _require_site(up_to_date=not migrates)
        if not migrates and name != "scrub":
            finish_owed_scrub(tell=_warn)
    if name in site_commands():
        command = load_command_class(site_commands()[name], name)
        if command.requires_system_checks:
            # Django's checks import every page. They judge the source, which the tests have checked.
            words = [name, "--skip-checks", *words[1:]]
    execute_from_command_line(["trustindex", *words])
    if migrates:
        finish_owed_scrub(tell=_warn)


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


def run_site_command(words: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")
    django.setup()
    name = words[0] if words else ""
    if name == "--version":
        print(version("trustindex"))
        return 0
    if name not in get_commands():
        close = difflib.get_close_matches(name, command_names(), n=1)
        overview = OVERVIEW.read_text("utf-8").rstrip()
        _warn(f"There is no command “{name}”. Did you mean {close[0]}?" if close else overview)
        return 2
    try:
        if name in site_commands():
            # Help and wrong usage come before any talk of the database.
            command_parser(name).parse_known_args(words[1:])
        if name != "restore":
            refuse_unfinished_restore()
        with translation.override("en"):
            _execute(name, words)
    except DatabaseError as error:
        raise Refused(f"The database refused: {error}") from None
    except OSError as error:
        raise Refused(str(error)) from None
    return 0
