import gc
import os
import shutil
from pathlib import Path

import pytest
from django.contrib.auth.models import Group, User
from django.core.servers.basehttp import WSGIRequestHandler
from hypothesis import settings as hypothesis_settings

from evaluations.starter import load_second_edition, load_starter_edition
from ledger.actors import EDITORS, GRADERS

pytest_plugins = [
    "tests.ledger.plugin",
    "tests.mail.plugin",
    "tests.recovery.plugin",
    "tests.released.plugin",
    "tests.selection",
]

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# Playwright's event loop runs in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Otherwise the live server's reply waits about 40 ms between its headers and its body.
WSGIRequestHandler.disable_nagle_algorithm = True

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    # What has been imported lives to the end, so the garbage collector need not look at it again.
    gc.freeze()


def skip_outside_ci(reason):
    """What a developer's machine may lack must still run in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        skip_outside_ci("the outside data is not at ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # The headless shell opens a page for less than half the work, but it cannot show one (`--headed`).
    shell = ["chromium-headless-shell"] if browser_type_launch_args.get("headless", True) else []
    installed = filter(None, map(shutil.which, [*shell, "chromium", "chromium-browser"]))
    return {**browser_type_launch_args, "executable_path": next(installed, None)}


def staff_member(username, group):
    user = User.objects.create_user(username, password="correct horse", is_staff=True)
    user.groups.add(Group.objects.get_or_create(name=group)[0])
    return user


@pytest.fixture
def editor(db):
    return staff_member("editor", EDITORS)


@pytest.fixture
def grader(db):
    return staff_member("grader", GRADERS)


@pytest.fixture
def other_grader(db):
    return staff_member("other-grader", GRADERS)


@pytest.fixture
def starter(db):
    load_starter_edition()


@pytest.fixture
def second_edition(starter):
    """What a first run loads."""
    load_second_edition()
