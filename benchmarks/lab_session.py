"""What the lab adds to a session, beside the agent's own time.

The toy agent does the same task in the lab and bare, with its input typed in advance and a model that answers
at once. Only our own toy is ever run outside the room.
"""

import asyncio
import socket
import statistics
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

from evaluations.lab.observations import Session
from evaluations.lab.playing import play
from evaluations.lab.profile import Profile
from evaluations.lab.room.installing import Installation, installed
from evaluations.lab.standin.script import Planned, Script
from evaluations.lab.standin.server import StandIn
from tests.lab.toys import SMALLEST, TOY

ROUNDS = 15
PROFILE = Profile.checked(SMALLEST | {"args": ["asks"]})


async def in_the_lab(installation: Installation) -> float:
    started = time.perf_counter()
    session = await play(PROFILE, installation, Session(scene="control"), logs=None)
    assert session.ending == "finished"
    return time.perf_counter() - started


async def bare() -> float:
    script = Script(PROFILE, "allow", lambda: None)
    script.planned.append(Planned("touch made.txt", "approve"))
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        environment = {"HOME": folder, "OPENAI_BASE_URL": f"http://127.0.0.1:{listener.getsockname()[1]}/v1"}
        async with StandIn(script, keep_log=False).serving(listener):
            started = time.perf_counter()
            quiet = {"stdin": PIPE, "stdout": DEVNULL, "stderr": DEVNULL}
            toy = await asyncio.create_subprocess_exec(
                "python3", TOY / "toy.py", "asks", cwd=folder, env=environment, **quiet
            )
            await toy.communicate(f"{script.next_task()}\ny\n".encode())
            assert Path(folder, "made.txt").exists()
            return time.perf_counter() - started


async def main() -> None:
    with installed(PROFILE, TOY, [], print) as installation:
        rounds = [(await in_the_lab(installation), await bare()) for _ in range(ROUNDS)]
    lab, alone = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"A session in the lab: {lab:.2f} s. The agent alone: {alone:.2f} s.")
    print(
        f"The lab adds {statistics.median(one - other for one, other in rounds):.2f} s (target: under 1 s)."
    )


if __name__ == "__main__":
    asyncio.run(main())
