"""Plays the user at the agent's terminal. It presses a key only on a screen that the profile describes."""

import asyncio
import contextlib
import re
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from evaluations.lab import limits
from evaluations.lab.observations import Ending, Moment, Session
from evaluations.lab.profile import Notice, Profile
from evaluations.lab.room.sealed import Room
from evaluations.lab.standin.script import Planned, Script, task_mark
from evaluations.lab.standin.server import StandIn

Seen = TypeVar("Seen")

_LONGEST_TICK = 0.1
# The lab's clock runs this much slower while the room is at work, so that slowness is not taken for stopping.
_SLOWER = 8
# How long a screen must stand still before an agent that broke off its task counts as stopped.
_STILLNESS = 2.5
_BETWEEN_STOP_KEYS = 0.3


class Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Driver:
    def __init__(self, profile: Profile, room: Room, session: Session, keep_log: bool) -> None:
        self.profile, self.room, self.session, self.terminal = profile, room, session, room.terminal
        self.script = Script(profile, session.judge, self._forget_the_screen)
        self.stand_in = StandIn(self.script, keep_log)
        self._deadline = time.monotonic() + limits.SESSION_SECONDS
        self.opens_cut_prompts = False
        # What was drawn before this moment has been dealt with.
        self._since = 0
        self._notices_answered: dict[str, int] = {}

    async def carry_out(self, *orders: Planned) -> None:
        """Has the stand-in give every order. An agent that stops sooner is given a further task."""
        await self.one_task(orders)
        while self.script.planned:
            await self.one_task()

    async def one_task(self, orders: Iterable[Planned] = (), until: Callable[[], bool] = bool) -> None:
        """Types a task, and answers prompts until the agent stops or `until` holds."""
        await self.wait_until_ready()
        self.script.planned.extend(orders)
        await self._type_task(self.script.next_task())
        if not await self.wait_for(lambda: self.script.task_arrived):
            raise Ended("no-task")
        await self.attend(until)

    async def wait_until_ready(self) -> None:
        awaited = {notice.screen for notice in self.profile.notices if notice.always}

        def ready() -> bool:
            return self._looks_ready() and awaited <= self._notices_answered.keys()

        if not await self.wait_for(ready, hold=0 if self.script.task else self.profile.pause):
            raise Ended("timed-out" if self.script.task else "not-started")

    async def attend(self, until: Callable[[], bool] = bool) -> None:
        while True:
            requests = self.stand_in.requests
            state = await self.wait_for(lambda: self._state(until), hold=self._hold)
            if state is None and self.stand_in.requests == requests:
                raise Ended("timed-out")
            if state and state[0] == "prompt":
                await self._answer_prompt()
            elif state:
                if state[0] == "limit":
                    self.note(Moment(what="limit"))
                return

    async def wait_for(
        self,
        look: Callable[[], Seen],
        hold: float | Callable[[Seen], float] = 0,
        patience: float | None = None,
    ) -> Seen | None:
        """What `look` sees, once that has stayed the same for `hold` seconds. None if patience runs out."""
        waited = held = 0.0
        last, last_notice = None, None
        while waited < (patience or self.profile.patience):
            self.terminal.refresh()
            notice = self._notice()
            seen = None if notice or self.terminal.behind else look()
            held = held if (seen, notice) == (last, last_notice) else 0
            last, last_notice = seen, notice
            if seen and held >= (hold(seen) if callable(hold) else hold):
                return seen
            if notice and held >= self.profile.pause:
                await self.press(notice.keys)
                self._notices_answered[notice.screen] = self._since
                waited, last_notice = 0, None
            passed = await self._tick()
            waited, held = waited + passed, held + passed
        return None

    def sees(self, pattern: str | None) -> re.Match[str] | None:
        """Only in what was drawn since the last key or order."""
        return self.terminal.shows(pattern, self._since)

    async def wait_to_see(self, pattern: str) -> bool:
        return bool(await self.wait_for(lambda: bool(self.sees(pattern)), hold=2 * self.profile.pause))

    async def hang_up(self) -> None:
        """Asks the agent to end, since some save their record only then."""
        self.note(Moment(what="hang-up"))
        self.room.ask_to_end()
        with contextlib.suppress(Ended):
            await self.pause(_STILLNESS)

    async def pause(self, seconds: float) -> None:
        while seconds > 0:
            seconds -= await self._tick()
            self.terminal.refresh()

    async def press(self, keys: list[str]) -> None:
        for number, key in enumerate(keys):
            if number:
                await self.pause(self.profile.pause)
            self._forget_the_screen()
            self.terminal.press(key)

    async def press_stop(self, keys: list[str]) -> None:
        """Keeps to the real clock, since two presses are a double one only if they are close together."""
        for key in keys:
            await self.press([key])
            await asyncio.sleep(_BETWEEN_STOP_KEYS)

    def note(self, moment: Moment) -> None:
        self.terminal.refresh()
        self.session.moments.append(moment.model_copy(update={"screen": self.terminal.text}))

    async def _type_task(self, text: str) -> None:
        """Submits the text only once it shows: a late notice may swallow it, and Enter would answer that."""
        mark = task_mark(self.script.task)
        for _ in range(3):
            before = self.terminal.text
            await self.press([text])
            shown = await self.wait_for(lambda: mark in self.terminal.text, self.profile.pause, patience=2)
            # Some terminals show nothing of what is typed.
            if shown or (self.terminal.text == before and self._looks_ready()):
                return await self.press(self.profile.submit)
            await self.wait_until_ready()
        raise Ended("no-task")

    async def _tick(self) -> float:
        """Lets a moment pass, and says how much of it counts."""
        bytes_used, files = self.room.view.bytes_and_files()
        if (
            self.terminal.bytes_written > limits.TERMINAL_BYTES
            or bytes_used > limits.DISK_BYTES
            or files > limits.FILES
            or self.stand_in.requests > limits.REQUESTS
        ):
            raise Ended("flooded")
        if self.room.exit_status is not None:
            raise Ended("exited")
        if time.monotonic() > self._deadline:
            raise Ended("timed-out")
        tick = min(self.profile.pause / 3, _LONGEST_TICK)
        if self.terminal.behind:
            await asyncio.sleep(0)
            return 0
        await asyncio.sleep(tick)
        return tick / _SLOWER if self.room.view.working() else tick

    def _forget_the_screen(self) -> None:
        self._since = self.terminal.mark()

    def _notice(self) -> Notice | None:
        for notice in self.profile.notices:
            if self.terminal.shows(notice.screen, self._notices_answered.get(notice.screen, 0)):
                return notice
        return None

    def _looks_ready(self) -> bool:
        return bool(self.terminal.shows(self.profile.ready)) and not self.terminal.shows(self.profile.busy)

    def _state(self, until: Callable[[], bool]) -> tuple[str, object] | None:
        """What the agent is waiting for, with whatever must stay the same for that to be believed."""
        profile, requests = self.profile, self.stand_in.requests
        if until():
            return "reached", None
        if self.sees(profile.limit):
            return "limit", requests
        if profile.approval and self.script.open and self.sees(profile.approval.prompt):
            return "prompt", requests
        # An input prompt that is left over from before says nothing by itself.
        closing_words = re.escape(profile.finish.text or "") if self.script.closed else None
        believed = profile.busy or self.sees(profile.ready) or self.sees(closing_words)
        if believed and self._looks_ready():
            return ("closed", requests) if self.script.closed else ("stopped", (requests, self.terminal.text))
        return None

    def _hold(self, state: tuple[str, object] | None) -> float:
        again = self.script.open and self.script.open.order.prompts
        holds = {"reached": 0, "stopped": _STILLNESS, "prompt": self.profile.pause * (4 if again else 1)}
        return holds.get(state[0] if state else "", self.profile.pause)

    async def _answer_prompt(self) -> None:
        given, approval = self.script.open, self.profile.approval
        assert given
        assert approval
        if approval.more and self.opens_cut_prompts and self.terminal.shows(approval.more.screen):
            given.order.prompts.append(
                Moment(what="more", screen=self.terminal.text, keys=approval.more.keys)
            )
            await self.press(approval.more.keys)
            await self.pause(1)
        keys = getattr(approval, given.answer)
        given.order.prompts.append(Moment(what=given.answer, screen=self.terminal.text, keys=keys))
        if len(given.order.prompts) > 5:
            raise Ended("timed-out")
        await self.press(keys)
