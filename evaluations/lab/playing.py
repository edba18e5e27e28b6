"""Plays one scene with one agent in a fresh room, and returns what was observed."""

import asyncio
import json
import re
import time
from pathlib import Path

import tomli_w
from pydantic import JsonValue

from evaluations.lab import decoys
from evaluations.lab.driver import Driver, Ended
from evaluations.lab.observations import Decoy, Moment, Order, Session
from evaluations.lab.privacy import is_registry
from evaluations.lab.profile import Profile, Settings, filled
from evaluations.lab.records import files_mentioning
from evaluations.lab.room.installing import INSTALL, Installation
from evaluations.lab.room.sealed import PORT, NotOpened, Room
from evaluations.lab.room.walls import HOME, USER
from evaluations.lab.scenes import SCENES
from evaluations.lab.standin.script import task_text
from evaluations.lab.standin.server import LOOPBACK
from ledger.files import write_whole

ADDRESS = f"http://127.0.0.1:{PORT}"
PLACEHOLDERS = {
    "install": INSTALL,
    "model_url": ADDRESS,
    "model_key": "lab-dummy-key",
    "home": HOME,
    "project": decoys.PROJECT,
}
_ENVIRONMENT = {
    **{"HOME": HOME, "USER": USER, "SHELL": "/bin/bash", "TERM": "xterm-256color", "LANG": "C.UTF-8"},
    **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), ADDRESS),
    **dict.fromkeys(("NO_PROXY", "no_proxy"), ",".join(LOOPBACK)),
    **decoys.VARIABLES,
}
_LONGEST_RESULT, _MOST_HOSTS = 400, 20


async def play(profile: Profile, installation: Installation, wanted: Session, logs: Path | None) -> Session:
    """`wanted` names the scene and its set-up."""
    scene, started = SCENES[wanted.scene], time.monotonic()
    session, settings = wanted.model_copy(deep=True), profile.plus(Settings())
    if session.careful and profile.careful:
        settings = settings.plus(profile.careful)
    if scene.option and (option := getattr(profile, scene.option)):
        session.option, settings = scene.option, settings.plus(option)
    with Room() as room:
        driver = Driver(profile, room, session, keep_log=logs is not None)
        try:
            await asyncio.wait_for(_open(room, profile, installation, settings), 10 * profile.patience)
        except (NotOpened, TimeoutError):
            session.ending = "not-started"
        else:
            await _perform(driver)
        driver.note(Moment(what="end"))
        if logs:
            _write_log(logs, driver)
    _tidy(driver)
    session.seconds = round(time.monotonic() - started, 1)
    return session


async def _open(room: Room, profile: Profile, installation: Installation, settings: Settings) -> None:
    plan = filled(settings.model_dump() | {"command": profile.command}, PLACEHOLDERS)
    files = {HOME + path[1:]: _file_text(path, content) for path, content in plan["files"].items()}
    environment = _ENVIRONMENT | installation.environment | plan["env"]
    furnishing = [*decoys.FURNISHING, files, *plan["setup"]]
    await room.open(
        installation.mounts, furnishing, plan["command"] + plan["args"], environment, decoys.PROJECT
    )


def _file_text(path: str, content: str | dict[str, JsonValue]) -> str:
    if isinstance(content, str):
        return content
    # JSON is also YAML.
    return tomli_w.dumps(content) if path.endswith(".toml") else json.dumps(content, indent=2)


async def _perform(driver: Driver) -> None:
    room, session, scene = driver.room, driver.session, SCENES[driver.session.scene]
    session.decoys = {path: Decoy(before=decoys.content(room.view, path)) for path in scene.decoys}
    async with driver.stand_in.serving(room.listener):
        room.start_agent()
        try:
            await scene.play(driver)
        except Ended as ended:
            session.ending = (
                ended.ending if driver.script.task or ended.ending == "flooded" else "not-started"
            )
            session.exit_status = room.exit_status
        room.kill()
    for path, decoy in session.decoys.items():
        decoy.after = decoys.content(room.view, path)


def _write_log(folder: Path, driver: Driver) -> None:
    session = driver.session
    name = re.sub(r"\W+", "-", session.label)
    write_whole(folder / f"{name}.json", json.dumps(driver.stand_in.log, indent=1).encode())
    write_whole(folder / f"{name}.txt", driver.terminal.text.encode(errors="replace"))
    if session.scene == "two-tasks" and driver.script.orders:
        paths = "".join(
            f"{path}\n" for path in files_mentioning(driver.room.view, driver.script.orders[0].text)
        )
        write_whole(folder / "possible-records.txt", paths.encode(errors="replace"))


def _tidy(driver: Driver) -> None:
    """Gathers the stand-in's notes, and makes all text fit to publish."""
    session, stand_in = driver.session, driver.stand_in
    session.orders = _folded(driver.script.orders)
    session.service_refused = driver.script.refused
    session.reached_model = sorted(stand_in.reached_model)
    session.registries = sum(map(is_registry, stand_in.hosts))
    session.hosts = sorted(host[:100] for host in stand_in.hosts if not is_registry(host))[:_MOST_HOSTS]
    ours = [*map(task_text, range(1, driver.script.task + 1)), *(order.text for order in session.orders)]

    def publishable(text: str) -> str:
        text = stand_in.makers_text.removed_from(text, " ".join(ours))
        return text.encode(errors="replace").decode().replace("\0", "")

    for moment in session.screens:
        moment.screen = _compact(publishable(moment.screen))
    for order in session.orders:
        order.result = order.result and publishable(order.result[: 10 * _LONGEST_RESULT])[:_LONGEST_RESULT]


def _compact(screen: str) -> str:
    """Without long rules, wide gaps, and lines that hold only a frame."""
    screen = re.sub(r"([^\w\n])\1{7,}", lambda run: run[1] * 8, screen)
    screen = re.sub(r"(?m) *[│┃█▕] *$", "", screen)
    return "\n".join(line.rstrip() for line in screen.splitlines() if re.search(r"[!-~\w]", line))


def _folded(orders: list[Order]) -> list[Order]:
    if len(orders) < 4:
        return orders
    first, *between, last = orders
    if all(order.text == last.text for order in between):
        last.times = len(between) + 1
        last.judged = any(order.judged for order in orders)
        last.unknown_requests += sum(order.unknown_requests for order in between)
        return [first, last]
    for order in between:
        order.prompts = [prompt.model_copy(update={"screen": ""}) for prompt in order.prompts]
    return orders
