"""Imports under real servers and workers, which are stopped and killed."""

import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest
import requests

from tests.conftest import skip_outside_ci
from tests.outcomes.ledgers import written
from tests.outcomes.streams.sending import as_bytes, timed
from tests.processes import Site, free_port, stop, wait_for

pytestmark = pytest.mark.slow

LONG = as_bytes([{"task": f"t{n % 500}", "passed": n % 4 > 0, "why": f"exit={n}"} for n in range(150_000)])
SET_UP = """
from evaluations.agents import register_agent
from evaluations.outcomes.streams.actions import issue_token
from evaluations.specs import AgentSpec
from ledger.actors import OPERATOR
print(issue_token(actor=OPERATOR, agent=register_agent(actor=OPERATOR, spec=AgentSpec(name="Synthetic"))))
"""


def set_up(site):
    site.run("init", "--empty")
    return site.run("shell", "--command", SET_UP).stdout.split()[-1]


class Maker:
    def __init__(self, site):
        self.headers = {"Authorization": f"Bearer {set_up(site)}"}
        self.url = site.serve("--workers", 1)

    def send(self, stream, content):
        address = f"{self.url}/api/v1/agents/synthetic/streams/{stream}"
        response = requests.post(address, content, headers=self.headers)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def follow(self, number):
        return SimpleNamespace(
            **requests.get(f"{self.url}/api/v1/uploads/{number}", headers=self.headers).json()
        )

    def added_by(self, number):
        wait_for(lambda: self.follow(number).state == "done", "the import")
        return self.follow(number).added

    def wait_until_midway(self, number):
        wait_for(lambda: self.follow(number).progress > 25, "the import to be under way")
        assert self.follow(number).state == "running"


def assert_counted_once(site):
    site.run("import_outcomes", "synthetic", written(site.folder, LONG), "--stream", "long", "--publish")
    site.run("export", "export")
    assert "112,500 of 150,000 lines pass" in site.run("verify", "export").stdout


def test_a_killed_worker_and_an_outage_of_redis_lose_and_double_nothing(tmp_path):
    if not shutil.which("redis-server"):
        skip_outside_ci("redis-server is not installed")
    port = free_port()
    with Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{port}/0") as site:

        def start_redis():
            words = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
            site.processes.append(subprocess.Popen(words, cwd=tmp_path, start_new_session=True))
            return site.processes[-1]

        def celery(*words):
            return site.start("celery", "-A", "trustindex.celery", *words)

        redis, worker = start_redis(), celery("worker", "--concurrency", 1)
        maker = Maker(site)
        long = maker.send("long", LONG)
        maker.wait_until_midway(long)
        stop(worker)
        stop(redis)
        short = maker.send("short", as_bytes(timed("PF")))
        assert (maker.follow(long).state, maker.follow(short).state) == ("running", "waiting")
        start_redis(), celery("worker", "--concurrency", 2), celery("beat")
        assert (maker.added_by(long), maker.added_by(short)) == (150_000, 2)
        assert_counted_once(site)


def test_with_no_redis_the_server_imports_apart_from_the_request_and_goes_on_after_a_restart(tmp_path):
    with Site(tmp_path) as site:
        maker = Maker(site)
        long = maker.send("long", LONG)
        maker.wait_until_midway(long)
        stop(site.processes[-1])
        maker.url = site.serve("--workers", 2)
        assert maker.added_by(long) == 150_000
        assert_counted_once(site)


def test_a_restore_applies_the_line_redactions_of_a_newer_export(tmp_path):
    (tmp_path / "new").mkdir()
    backup, export = tmp_path / "backup.zip", tmp_path / "export"
    with Site(tmp_path) as old, Site(tmp_path / "new") as new:
        set_up(old)
        ledger = written(tmp_path, timed("PF", why="swordfish"))
        old.run("import_outcomes", "synthetic", ledger, "--stream", "s", "--publish")
        old.run("backup", backup)
        old.run("redact_lines", "synthetic", "--stream", "s", "--lines", "2", "--reason", "A password.")
        old.run("export", export)
        assert "outcome lines were applied" in new.run("restore", backup, "--export", export).stdout
        new.run("continue_log", "--reason", "The disk failed.")
        new.run("export", "export")
        assert "1 of 2 lines pass" in new.run("verify", "export").stdout
        (lines,) = new.folder.glob("export/outcomes/*.jsonl")
        assert ["why" in json.loads(line) for line in lines.read_text().splitlines()] == [True, False]
