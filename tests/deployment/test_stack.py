"""The commands of docker-compose.yml, as processes in production mode, against real PostgreSQL and Redis."""

import json
import os
import re
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import requests

from tests.conftest import skip_outside_ci
from tests.deployment.editor import Editor
from tests.deployment.proxy import proxy_to
from tests.processes import Site, free_port, password_in, stop, wait_for

pytestmark = pytest.mark.deployment
ROOT = Path(__file__).resolve().parents[2]
PUBLIC = {"TRUSTINDEX_URL": "https://index.example.org", "TRUSTINDEX_ORIGIN": "index.example.org/log"}
OUTCOMES = "".join(json.dumps({"task": f"t{n}", "passed": n % 4 > 0}) + "\n" for n in range(40))
ISSUE_TOKEN = """
from evaluations.outcomes.streams.actions import issue_token
from ledger.actors import OPERATOR
print(issue_token(actor=OPERATOR, agent=Agent.objects.get(slug="aider")))
"""


def compose_config(folder=None, **variables):
    """Reads the Compose file with the `.env` in `folder`, and never with a developer's own."""
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | variables
    with tempfile.TemporaryDirectory() as empty:
        command = [*compose, "--project-directory", folder or empty, "--file", ROOT / "docker-compose.yml"]
        command += ["config", "--format", "json"]
        return subprocess.run(command, cwd=empty, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    if "POSTGRES_SERVER" not in os.environ:
        skip_outside_ci("the stack needs its services: run `source .ci/services` first")
    done = compose_config(**PUBLIC, POSTGRES_PASSWORD="only-for-tests")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_every_service_has_a_health_check_and_no_secret_has_a_default(services):
    assert {name for name in services if "healthcheck" in services[name]} == {
        "web",
        "worker",
        "beat",
        "postgres",
        "redis",
    }
    assert "POSTGRES_PASSWORD" in compose_config(**PUBLIC).stderr


def test_dot_env_gives_settings_and_moves_a_second_stack_aside(services, tmp_path):
    (tmp_path / ".env").write_text("TRUSTINDEX_PAGE_CACHE_MB=7\nSUBNET_PREFIX=172.29.1\nWEB_PORT=8001\n")
    stack = json.loads(compose_config(tmp_path, **PUBLIC, POSTGRES_PASSWORD="only-for-tests").stdout)
    web, (network,) = stack["services"]["web"], stack["networks"]["default"]["ipam"]["config"]
    assert web["environment"]["TRUSTINDEX_PAGE_CACHE_MB"] == "7"
    assert web["environment"]["TRUSTINDEX_TRUSTED_PROXIES"] == network["gateway"] == "172.29.1.1"
    assert (network["subnet"], web["ports"][0]["published"]) == ("172.29.1.0/24", "8001")


@pytest.fixture
def database():
    server, name = os.environ["POSTGRES_SERVER"], f"trustindex_stack_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_grading_publishing_an_upload_and_verify_through_a_redis_outage(services, database, tmp_path):
    redis_port, ports = free_port(), [free_port(), free_port()]
    settings = services["web"]["environment"] | {
        "TRUSTINDEX_DATA_DIR": str(tmp_path / "data"),
        "DATABASE_URL": database,
        "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0",
        "TRUSTINDEX_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Site(tmp_path, **settings) as site, proxy_to(ports) as root:

        def start_redis():
            program, *options = services["redis"]["command"]
            return site.start(shutil.which(program), *options, "--bind", "127.0.0.1", "--port", redis_port)

        def health(port=ports[0]):
            return requests.get(f"http://127.0.0.1:{port}/healthz").json()

        redis = start_redis()
        for port in ports:
            site.start(*services["web"]["command"], "--host", "127.0.0.1", "--port", port)
        wait_for(lambda: all(map(health, ports)), "both web servers", 300)
        site.start(*services["worker"]["command"])
        site.start(*services["beat"]["command"])
        wait_for(lambda: health()["status"] == "ok", "every part to be well")

        # Both servers ran `init` at once, and only one made the editor.
        assert site.log.read_text().count("password:") == 1
        assert requests.get(f"http://127.0.0.1:{ports[0]}/", allow_redirects=False).status_code == 301
        stylesheet = re.search(r"/static/site\.\w+\.css", requests.get(root).text)[0]
        assert requests.get(root + stylesheet).headers["Content-Encoding"] == "gzip"
        editor = Editor(root)
        editor.headers["Origin"] = PUBLIC["TRUSTINDEX_URL"]
        editor.sign_in(password_in(site.log.read_text()))

        stop(redis)
        assert health()["redis"] == "down"
        agent = editor.grade_and_publish()
        for _ in range(8):
            leader = requests.get(f"{root}/api/v1/scores").json()["agents"][0]
            assert (leader["name"], leader["overall"]) == (agent, 100)

        maker = {"Authorization": f"Bearer {site.run('shell', '-v0', '-c', ISSUE_TOKEN).stdout.strip()}"}
        sent = requests.post(f"{root}/api/v1/agents/aider/streams/nightly", OUTCOMES, headers=maker)
        assert (sent.status_code, sent.json()["state"]) == (202, "waiting")

        def upload():
            return requests.get(f"{root}/api/v1/uploads/{sent.json()['id']}", headers=maker).json()

        start_redis()
        wait_for(lambda: upload()["state"] == "done", "the waiting upload to be read")
        assert upload()["added"] == 40
        (tmp_path / "outcomes.jsonl").write_text(OUTCOMES)
        site.run("import_outcomes", "aider", "outcomes.jsonl", "--stream", "nightly", "--publish")
        (stream,) = requests.get(f"{root}/api/v1/streams").json()["items"]
        assert (stream["total"], stream["passed"]) == (40, 30)

        assert maker["Authorization"].split()[1] not in site.log.read_text()
        site.run("self_audit")
        site.run("verify", root, "--key", requests.get(f"{root}/log/key").text.strip())
