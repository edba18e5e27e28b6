import json
import signal
import socket
import stat

import pytest
import requests

from tests.processes import Site, password_in, stop, wait_for
from trustindex.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


def test_a_first_run_serves_the_second_edition_and_a_correction_shows_at_once_on_every_worker(site):
    assert "trustindex init" in site.run("scores", status=1).stderr
    url = site.serve("--workers", 2)
    assert len(password_in(site.log.read_text())) >= 20
    assert stat.S_IMODE((site.folder / "data" / "secret-key").stat().st_mode) == 0o600
    assert requests.get(f"{url}/healthz").json()["status"] == "ok"
    assert requests.get(f"{url}/static/site.css").ok

    def aiders_scores():
        # Each request is a new connection, so both workers answer.
        documents = [requests.get(f"{url}/api/v1/scores").json() for _ in range(20)]
        return {
            agent["overall"] for each in documents for agent in each["agents"] if agent["slug"] == "aider"
        }

    scores = requests.get(f"{url}/api/v1/scores").json()
    assert (scores["methodology"], len(scores["agents"])) == ("2.0", 14)
    [before] = aiders_scores()
    said = site.run("correct", "Aider", "record.rates", "yes", "--reason", "Misread.").stdout
    [after] = aiders_scores()
    # One of six items, on one of six axes.
    assert after - before == pytest.approx(100 / 36, abs=0.1)
    assert f"{before} → {after}" in said
    assert json.loads(site.run("scores", "--json").stdout) == requests.get(f"{url}/api/v1/scores").json()
    assert "Lab reports: 14 judged again" in site.run("verify", url).stdout
    assert "password" not in site.run("init").stdout


def test_an_empty_site_stays_empty_and_an_interrupted_init_can_be_repeated(site):
    first = site.start("trustindex", "init", "--empty")
    wait_for((site.folder / "data" / "db.sqlite3-wal").exists, "the migrations to begin")
    stop(first, signal.SIGKILL)
    password = password_in(site.log.read_text() + site.run("init", "--empty").stdout)
    site.run("init")
    assert json.loads(site.run("scores", "--json").stdout)["agents"] == []
    assert password_in(site.run("reset_sign_in", "editor").stdout) != password


def test_a_taken_port_is_refused(site):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        assert "another --port" in site.run("serve", "--port", taken.getsockname()[1], status=1).stderr


def test_production_is_clean_for_deployment_and_says_what_it_lacks(tmp_path):
    assert (
        "TRUSTINDEX_URL: it is missing"
        in Site(tmp_path, TRUSTINDEX_MODE="production").run("init", status=1).stderr
    )
    site = Site(
        tmp_path,
        TRUSTINDEX_MODE="production",
        TRUSTINDEX_URL="https://index.example.org",
        TRUSTINDEX_ORIGIN="index.example.org/log",
        TRUSTINDEX_TRUSTED_PROXIES="127.0.0.1",
    )
    site.run("init", "--empty")
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.mark.parametrize(
    ("command", "unused"), [("--help", ["django"]), ("scores", ["numpy", "openpyxl", "ninja", "celery"])]
)
def test_a_command_does_not_import_what_it_does_not_use(site, command, unused):
    if command == "scores":
        site.run("init", "--empty")
    site.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = {line.rpartition("|")[2].strip() for line in site.run(command).stderr.splitlines()}
    assert "trustindex.cli" in imported
    assert imported.intersection(unused) == set()


def test_an_unknown_command_is_wrong_usage(capsys):
    assert main(["scroes"]) == 2
    assert "Did you mean scores?" in capsys.readouterr().err


def test_a_refusal_shows_control_characters_and_does_not_obey_them(capsys, db):
    assert main(["correct", "A\x1b[2J", "item", "Y", "--reason", "Misread."]) == 1
    assert capsys.readouterr().err == "No agent is called “A\\x1b[2J”.\n"


@pytest.mark.parametrize(
    "words", [["scores", "--as-of", "01/02/2024"], ["correct", "a"], ["serve", "--port", "0"]]
)
def test_bad_arguments_are_wrong_usage(words):
    with pytest.raises(SystemExit) as exit_:
        main(words)
    assert exit_.value.code == 2
