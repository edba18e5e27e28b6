"""One sealed room, from opening to the death of its last process."""

import asyncio
import contextlib
import json
import os
import select
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from evaluations.lab import limits
from evaluations.lab.room.terminal import Terminal
from evaluations.lab.room.view import FOLDERS, WRITABLE, View
from evaluations.lab.room.walls import HOME, SYSTEM_PATH, USER, USER_ID, Mount, confined

PORT = 18_080
# Each is a command to run, or files to write.
Furnishing = Sequence[list[str] | Mapping[str, str]]

_DOORWAY = Path(__file__).with_name("doorway.py").read_text()
_SYSTEM_FILES = {
    "/etc/passwd": f"{USER}:x:{USER_ID}:{USER_ID}:Tester:{HOME}:/bin/bash\n",
    "/etc/group": f"{USER}:x:{USER_ID}:\n",
    "/etc/hosts": "127.0.0.1 localhost lab\n",
}


class NotOpened(Exception):
    """The room could not be set up. The terminal shows why."""


class Room(contextlib.ExitStack):
    """Everything that the agent can write is in memory, and is gone when this is closed."""

    listener: socket.socket
    view: View

    def __init__(self) -> None:
        super().__init__()
        self.terminal = Terminal()
        self.callback(self.terminal.close)
        self._door, self._inner_door = map(self.enter_context, socket.socketpair())
        self._door.setblocking(False)
        self._first_process: int | None = None

    async def open(
        self,
        mounts: Sequence[Mount],
        furnishing: Furnishing,
        command: Sequence[str],
        environment: Mapping[str, str],
        folder: str,
    ) -> None:
        """Returns when the room is furnished. The agent waits for `start_agent`."""
        self._launch(mounts)
        plan = {"port": PORT, "views": FOLDERS, "processes": limits.PROCESSES, "steps": furnishing}
        plan |= {"command": command, "env": environment, "folder": folder}
        loop = asyncio.get_running_loop()
        try:
            await loop.sock_sendall(self._door, json.dumps(plan).encode() + b"\n")
            await _readable(self._door.fileno())
            _, handles, _, _ = socket.recv_fds(self._door, 1, 1 + len(FOLDERS), socket.MSG_CMSG_CLOEXEC)
        except ConnectionError:
            raise NotOpened from None
        if not handles:
            raise NotOpened
        self.listener = self.enter_context(socket.socket(fileno=handles[0]))
        for handle in handles[1:]:
            self.callback(os.close, handle)
        self.view = View(dict(zip(FOLDERS, handles[1:], strict=True)))
        self._first_process = os.pidfd_open(json.loads(os.read(self._info, 4096))["child-pid"])
        if not await loop.sock_recv(self._door, 1):
            raise NotOpened

    def start_agent(self) -> None:
        self._door.send(b"\n")

    @property
    def exit_status(self) -> int | None:
        return self._bubblewrap.poll()

    def ask_to_end(self) -> None:
        """Sends SIGTERM to what runs in the terminal's foreground."""
        with contextlib.suppress(OSError):
            if (group := self.terminal.foreground_group) > 1:
                os.killpg(group, signal.SIGTERM)

    def kill(self) -> None:
        """Kills every process at once, as a power cut would. The files can still be read."""
        if self._first_process is None:
            self._bubblewrap.kill()
        else:
            with contextlib.suppress(ProcessLookupError):
                signal.pidfd_send_signal(self._first_process, signal.SIGKILL)
            # The kernel lets the first process end only after all the others.
            select.select([self._first_process], [], [])
            os.close(self._first_process)
            self._first_process = None
        self._bubblewrap.wait()

    def _launch(self, mounts: Sequence[Mount]) -> None:
        with contextlib.ExitStack() as given_away:
            self._info, inner_info = os.pipe()
            self.callback(os.close, self._info)
            options, handles = ["--info-fd", str(inner_info)], [inner_info]
            for folder in WRITABLE:
                # A little over the limit, so that the lab sees a flood before the agent sees a full disk.
                options += ["--size", str(limits.DISK_BYTES * 11 // 10), "--tmpfs", folder]
            for path, text in _SYSTEM_FILES.items():
                handles.append(os.memfd_create("system-file"))
                os.pwrite(handles[-1], text.encode(), 0)
                options += ["--file", str(handles[-1]), path]
            for handle in handles:
                given_away.callback(os.close, handle)
            door = given_away.enter_context(self._inner_door).fileno()
            program = ["/usr/bin/env", f"PATH={SYSTEM_PATH}", "python3", "-ISc", _DOORWAY, str(door)]
            self._bubblewrap = subprocess.Popen(
                confined(options, mounts, program),
                env={},
                stdin=self.terminal.theirs,
                stdout=self.terminal.theirs,
                stderr=self.terminal.theirs,
                pass_fds=[*handles, door],
                start_new_session=True,
            )
        self.callback(self.kill)


async def _readable(handle: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(handle, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(handle)
