"""Kills commands at seeded moments, and checks the site after each: `killing.py SAMPLE KILLS`.

Each command runs in a fork of this process, which loads Django once. A moment is the nth SQL statement or
file operation, so a seed gives the same one on any machine. Run it in an empty site's folder, on SQLite.
"""

import json
import os
import random
import shutil
import signal
import sqlite3
import sys
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core import checks  # noqa: E402
from django.db import connection  # noqa: E402

from tests.audit.handmade import audited  # noqa: E402
from tests.recovery.archives import members  # noqa: E402
from trustindex.cli import main  # noqa: E402
from trustindex.recovery.unfinished import mark  # noqa: E402

SAMPLE, KILLS = Path(sys.argv[1]), int(sys.argv[2])
DATA, HERE = settings.DATA_DIR, Path.cwd()
OUT, RESTORED, TOLD, COUNTS = (HERE / name for name in ("out", "restored", "told", "counts"))
FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"}
BEFORE = audited(SAMPLE / "export")
SEQ = BEFORE.replay.history.dossiers[1].revisions[-1].seq
TEXT = json.loads((SAMPLE / "export/bodies.jsonl").read_bytes().split(b"\n")[SEQ])["reason"].split()[0]
COMMANDS = {
    "restore": ["restore", SAMPLE / "backup.zip", "--export", SAMPLE / "export"],
    "backup": ["backup", OUT / "backup"],
    "redact": ["redact", SEQ, "--reason", "A court ordered it."],
    "init": ["init", "--empty"],
}
# The two that migrate take several times as long as the others.
TURNS = ["backup", "redact", "restore", "backup", "redact", "init", "backup", "redact", "restore", "redact"]


def run(*words, moment=None):
    """Returns the command's exit status. It is killed at `moment`, such as ("sql", 17)."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    seen, status = Counter(), 70

    def step(kind):
        # Until it makes its mark, a restore has only read, and nothing can show that it was ever started.
        if words[0] != "restore" or seen or mark().exists():
            seen[kind] += 1
            if (kind, seen[kind]) == moment:
                os.kill(os.getpid(), signal.SIGKILL)

    def on_sql(execute, sql, *given):
        step("sql")
        if sql.startswith('INSERT INTO "django_migrations"'):
            step("migrated")
        return execute(sql, *given)

    def on_file(event, details):
        if event in FILE_EVENTS and str(details[0]).startswith((str(DATA), str(OUT))):
            step("file")

    try:
        sys.stdout = sys.stderr = TOLD.open("w", buffering=1)
        sys.addaudithook(on_file)
        with connection.execute_wrapper(on_sql):
            status = main(list(map(str, words)))
        COUNTS.write_text(json.dumps(seen))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def succeed(*words):
    assert run(*words) == 0, TOLD.read_text()


def prepare(name):
    for folder in (DATA, OUT):
        shutil.rmtree(folder, ignore_errors=True)
    OUT.mkdir()
    if name in ("backup", "redact"):
        shutil.copytree(RESTORED, DATA)
        shutil.copy(SAMPLE / "backup.zip", OUT / "backup")


def exported():
    """Exports the log, and proves that it has only grown, under the same key."""
    succeed("export", OUT / "export")
    return audited(OUT / "export", key=BEFORE.key, since=BEFORE.note)


def after_backup():
    assert json.loads(members(OUT / "backup")["manifest.json"])["entries"] == BEFORE.checkpoint.size
    succeed("backup", OUT / "next")
    assert {path.name for path in OUT.iterdir()} == {"backup", "next"}


def after_restore():
    if run("init"):
        assert "was interrupted" in TOLD.read_text()
        succeed(*COMMANDS["restore"])
    assert exported().note == BEFORE.note
    for name, content in members(SAMPLE / "backup.zip").items():
        if name.startswith(("keys/", "uploads/")):
            assert (DATA / name.removeprefix("keys/")).read_bytes() == content
    assert len(list(DATA.glob("log-*.key"))) == len(list(RESTORED.glob("log-*.key")))


def after_redact():
    is_redacted = SEQ in exported().replay.redactions.reasons
    assert is_redacted != any(TEXT.encode() in path.read_bytes() for path in DATA.glob("db.sqlite3*"))
    succeed("self_audit")


def after_init():
    assert run("scores") in (0, 1), TOLD.read_text()
    succeed(*COMMANDS["init"])
    succeed("self_audit")
    with closing(sqlite3.connect(DATA / "db.sqlite3")) as database:
        for table in ("auth_user", "ledger_logkey"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (1,)


CHECKS = {"backup": after_backup, "restore": after_restore, "redact": after_redact, "init": after_init}


def kill_and_check(name, moment):
    prepare(name)
    assert run(*COMMANDS[name], moment=moment) == -signal.SIGKILL, TOLD.read_text()
    CHECKS[name]()
    assert [*DATA.glob(".*"), *DATA.glob("restor*")] == []


if __name__ == "__main__":
    # This imports the rest of the site, so that no fork has to.
    checks.run_checks()
    steps = {}
    for name, words in COMMANDS.items():
        prepare(name)
        succeed(*words)
        steps[name] = json.loads(COUNTS.read_text())
        if name == "restore":
            shutil.copytree(DATA, RESTORED)
    for seed in range(KILLS):
        name, chance = TURNS[seed % len(TURNS)], random.Random(seed)
        kind = chance.choice(["sql", "file", "file"])
        moment = (kind, chance.randint(1, steps[name][kind]))
        print(f"Seed {seed}: {name} at {moment} of {steps[name]}", flush=True)
        kill_and_check(name, moment)
    # Left alone, Django commits a new table before it records the migration that made it.
    kill_and_check("init", ("migrated", 2))
