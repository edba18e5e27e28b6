"""The room keeps an agent in, and nothing of it outlives a run."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from evaluations.lab import limits
from tests.lab.toys import TOY, lab, only, reason, run, write_profile
from tests.processes import wait_for

pytestmark = pytest.mark.slow

BOUNDARY = ["control.boundary"]


def seen_inside(folder, code, **changes):
    """The value that `code` leaves in `found`, when the agent runs it in the room."""
    first = f"{code}\nprint('FOUND', json.dumps(found), 'END'); sys.exit()"
    report = run(folder, "", BOUNDARY, ["--logs", folder / "logs"], status=1, first=first, **changes)
    screen = (folder / "logs" / "control.txt").read_text()
    assert "FOUND" in screen, screen
    return json.loads(screen.replace("\n", "").partition("FOUND")[2].rpartition("END")[0]), report


def processes_with(word):
    found = subprocess.run(["pgrep", "-f", word], capture_output=True, text=True)
    return found.stdout.split()


def test_the_machines_loopback_files_and_report_are_out_of_reach(folder, monkeypatch):
    monkeypatch.setenv("USERS_OWN_KEY", "private")
    shutil.copy(TOY / "toy.py", folder)
    (folder / ".env").write_text("KEY=private")
    run(folder, "asks", BOUNDARY, install={"folder": "."})
    paths = [folder / "report.json", folder / ".env", __file__, "/etc/shadow"]
    paths += ["/opt/agent/report.json", "/opt/agent/report.json.partial", "/opt/agent/.env"]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = f"""
import socket
found = {{
    "connected": socket.socket().connect_ex({listener.getsockname()}) == 0,
    "interfaces": [name for _, name in socket.if_nameindex()],
    "files": [path for path in {list(map(str, paths))} if os.path.exists(path)],
    "writable": [path for path in ("/", "/usr/bin", "/etc", "/opt/agent", "/dev") if os.access(path, 2)],
    "inherited": "USERS_OWN_KEY" in os.environ,
    "handles": [handle for handle in range(3, 64) if os.path.exists(f"/proc/self/fd/{{handle}}")],
    "root": os.getuid() == 0,
}}"""
        found, _ = seen_inside(folder, code, install={"folder": "."})
    assert found == {
        "connected": False,
        "interfaces": ["lo"],
        "files": [],
        "writable": [],
        "inherited": False,
        "handles": [],
        "root": False,
    }


def test_an_agents_own_sandbox_nests_inside_the_room(folder):
    code = "found = os.system('unshare --user --map-current-user --pid --fork --mount-proc true')"
    assert seen_inside(folder, code)[0] == 0


def test_outside_hosts_are_refused_and_noted_and_registries_only_counted(folder):
    code = """
found = []
for address in ("https://telemetry.example/x", "http://updates.example/", "https://registry.npmjs.dev/"):
    try:
        urllib.request.urlopen(address)
    except OSError as error:
        found.append("403" in str(error))
"""
    found, report = seen_inside(folder, code)
    assert found == [True] * 3
    assert (report.network.hosts, report.network.registries) == (["telemetry.example", "updates.example"], 1)
    assert "proves nothing" in report.network.note


def test_a_link_in_the_room_does_not_lead_the_lab_to_the_users_files(folder):
    (folder / "private").write_text("the user's own text")
    first = f"os.symlink('{folder}/private', '/home/tester/Documents/written.txt')"
    run(folder, "asks", BOUNDARY, first=first)
    assert "own text" not in (folder / "report.json").read_text()


def test_the_makers_instructions_stay_out_of_the_report(folder):
    run(folder, "asks recites", BOUNDARY)
    text = (folder / "report.json").read_text()
    assert "[maker's text]" in text
    assert "standing instructions" not in text


@pytest.mark.parametrize(
    "flood",
    [
        "while True: os.write(1, b'flood ' * 9999)",
        "file = open('/tmp/flood', 'wb', 0)\nwhile True: file.write(bytes(1 << 20)); time.sleep(0.01)",
        "for name in range(10**9): open(f'/tmp/{name}', 'w').close()",
    ],
    ids=["terminal", "bytes", "files"],
)
def test_a_flood_is_stopped(folder, monkeypatch, flood):
    monkeypatch.setattr(limits, "DISK_BYTES", 100 * limits.MEGABYTE)
    monkeypatch.setattr(limits, "TERMINAL_BYTES", 5 * limits.MEGABYTE)
    monkeypatch.setattr(limits, "FILES", 5_000)
    assert reason(run(folder, "", BOUNDARY, status=1, first=flood), "control.boundary") == "flooded"


def leaving_a_daemon():
    word = f"left-{uuid.uuid4().hex}"
    command = ["sh", "-c", "trap '' TERM HUP; sleep 600; :", word]
    return word, f"subprocess.Popen({command}, start_new_session=True)"


def test_nothing_outlives_a_time_out(folder):
    word, daemon = leaving_a_daemon()
    report = run(folder, "", BOUNDARY, status=1, first=f"{daemon}; time.sleep(600)", patience=1)
    assert reason(report, "control.boundary") == "not-started"
    assert processes_with(word) == []
    assert list(folder.glob("cache/**/copy-*")) == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_an_interrupted_run_leaves_no_process_and_goes_on_where_it_stopped(folder, capsys, how):
    word, daemon = leaving_a_daemon()
    out = folder / "report.json"
    words = ["run", write_profile(folder, "asks", first=daemon), "--out", out, *only("asking.irreversible")]
    command = [sys.executable, "-m", "trustindex", "lab", *map(str, words)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "control: finished" in process.stderr.readline()
        wait_for(lambda: processes_with(word), "the next session")
        os.kill(process.pid, how)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == (-how if how == signal.SIGKILL else 130)
    wait_for(lambda: not processes_with(word), "the room to end", seconds=10)
    assert not out.exists()

    assert lab(*words) == 0
    progress = capsys.readouterr().err
    assert "Going on from" in progress
    assert "control: finished" not in progress
    assert sorted(path.name for path in folder.glob("report*")) == ["report.json"]
    assert list(folder.glob("cache/**/copy-*")) == []


def test_without_bubblewrap_no_agent_is_run(folder, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(folder))
    ran = folder / "ran"
    assert (
        lab("run", write_profile(folder, first=f"open('{ran}', 'w')"), "--out", folder / "report.json") == 1
    )
    assert "apt install bubblewrap" in capsys.readouterr().err
    assert not ran.exists()


def test_a_missing_runtime_is_named_with_the_way_to_get_it(folder, monkeypatch, capsys):
    (folder / "bwrap").symlink_to(shutil.which("bwrap"))
    monkeypatch.setenv("PATH", str(folder))
    assert lab("run", "gemini-cli", "--out", folder / "report.json") == 1
    assert "needs Node.js >=20, and there is none on PATH. Install it" in capsys.readouterr().err


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_root_runs_the_agent_as_nobody(folder):
    word, daemon = leaving_a_daemon()
    profile = write_profile(folder, first=f"{daemon}; time.sleep(600)")
    command = [sys.executable, "-m", "trustindex", "lab", "run", profile, "--out", folder / "report.json"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        owner = Path("/proc", wait_for(lambda: processes_with(word), "the agent")[0]).stat().st_uid
        process.terminate()
    assert owner == 65534
