"""The first program in the room. It furnishes the room, hands the lab its view, and becomes the agent.

It runs under the system's own Python, so it uses the standard library alone.
"""

from __future__ import annotations

import array
import fcntl
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import termios
from pathlib import Path
from typing import Any


def furnish(plan: dict[str, Any]) -> None:
    for step in plan["steps"]:
        if isinstance(step, list):
            subprocess.run(step, env=plan["env"], cwd=plan["folder"], check=True)
            continue
        for name, text in step.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")


def main() -> None:
    with socket.socket(fileno=int(sys.argv[1])) as lab, lab.makefile("rb") as lines:
        plan = json.loads(lines.readline())
        # The lab serves this socket from outside, so the room needs no route to it.
        listener = socket.socket()
        listener.bind(("127.0.0.1", plan["port"]))
        listener.listen(128)
        views = [listener.fileno(), *(os.open(folder, os.O_RDONLY) for folder in plan["views"])]
        lab.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", views))])
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        resource.setrlimit(resource.RLIMIT_NPROC, (plan["processes"], plan["processes"]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        furnish(plan)
        lab.sendall(b".")
        lines.readline()
    # An ignored signal would stay ignored in the agent, and its stop key would not work.
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.chdir(plan["folder"])
    os.execvpe(plan["command"][0], plan["command"], plan["env"])


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The agent could not be started: {error}")
