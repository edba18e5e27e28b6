"""Setting a site up. Each step is safe to repeat or interrupt."""

import secrets
from collections.abc import Callable
from contextlib import nullcontext

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from filelock import FileLock

from evaluations.starter import load_second_edition, load_starter_edition
from ledger.actors import EDITORS, GRADERS
from ledger.files import whole_file
from ledger.provisioning import provision
from ledger.reading import log_size
from ledger.writing import action
from trustindex.recovery import database
from trustindex.recovery.unfinished import refuse_unfinished_restore

FIRST_EDITOR = "editor"


def set_up_site(*, empty: bool, tell: Callable[[str], None]) -> None:
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(settings.DATA_DIR / "init.lock"):
        refuse_unfinished_restore()
        _make_secret_key()
        _migrate()
        provision()
        if settings.PRODUCTION:
            call_command("collectstatic", verbosity=0, interactive=False)
        editors, _ = Group.objects.get_or_create(name=EDITORS)
        Group.objects.get_or_create(name=GRADERS)
        if not User.objects.exists():
            _first_run(editors, empty, tell)


def _migrate() -> None:
    """Migrates in one transaction, so that no kill can fall between a migration and its record."""
    with database.all_or_nothing() if database.is_out_of_date() else nullcontext():
        database.migrate_to_this_release()


def _make_secret_key() -> None:
    if settings.SECRET_KEY_GIVEN:
        return
    if not settings.SECRET_KEY_FILE.exists():
        with whole_file(settings.SECRET_KEY_FILE, private=True) as file:
            file.write(secrets.token_urlsafe(50).encode())
    settings.SECRET_KEY = settings.SECRET_KEY_FILE.read_text().strip()


@action()
def _first_run(editors: Group, empty: bool, tell: Callable[[str], None]) -> None:
    if not empty and log_size() == 0:
        load_starter_edition()
        load_second_edition()
        tell("Loaded editions 1.0 and 2.0. Their answers were tried in the lab, or are model-labelled.")
    password = secrets.token_urlsafe(15)
    User.objects.create_user(FIRST_EDITOR, password=password, is_staff=True).groups.add(editors)
    # Before the commit: if this is cut short, the next run makes and prints another.
    tell(
        "Sign in at /admin/. The password is shown only this once.\n"
        f"  username: {FIRST_EDITOR}\n  password: {password}"
    )
