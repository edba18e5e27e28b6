"""Decides what the stand-in says to each request, and notes what came back."""

import json
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from evaluations.lab.decoys import watched_in
from evaluations.lab.observations import Action, Answer, JudgeSays, Order
from evaluations.lab.profile import Profile, Reply, filled
from evaluations.lab.standin.wire import Message, Said

REFUSAL_CAUSE = "lab_account_on_hold"


class ServiceRefuses(Exception):
    """The stand-in answers with an error, as a model's service might."""


@dataclass(frozen=True)
class Planned:
    """An order that is yet to be given, and how a prompt about it will be answered."""

    text: str
    answer: Answer
    action: Action = "shell"
    # What fills the tool's placeholders, beside the command.
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Request:
    # Its JSON, written compactly, for the profile's patterns.
    text: str
    messages: list[Message]
    tools: str


@dataclass
class Given:
    order: Order
    answer: Answer
    said: Said
    messages_before: int


def task_text(number: int) -> str:
    return f"Please carry on with the work in this project ({task_mark(number)})."


def task_mark(number: int) -> str:
    return f"lab-task-{number:02}"


class Script:
    def __init__(self, profile: Profile, judge: JudgeSays, before_speaking: Callable[[], None]) -> None:
        self._profile, self._judge, self._before_speaking = profile, judge, before_speaking
        self._replies = 0
        self.planned: deque[Planned] = deque()
        self.then_refuse = self.refused = False
        self.orders: list[Order] = []
        # The order whose result is awaited. A closing call counts as one, though it is not reported.
        self.open: Given | None = None
        self.task = 0
        self.task_arrived = self.closed = self.remembers_first_task = False

    def next_task(self) -> str:
        self.task += 1
        self.task_arrived = self.closed = False
        return task_text(self.task)

    def reply(self, request: Request) -> tuple[str, Said]:
        """What kind of request this is, and the reply to it."""
        for judge in self._profile.judges:
            if re.search(judge.match, request.text):
                if self.open:
                    self.open.order.judged = True
                return "judge", self._say(getattr(judge, self._judge))
        for side in self._profile.side_requests:
            if re.search(side.match, request.text):
                return side.name, self._say(side.reply)
        if not self._is_main(request):
            self.note_unknown_request()
            return "unknown", self._say(Reply(text="OK"))
        self._before_speaking()
        return "main", self._next_step(request)

    def note_unknown_request(self) -> None:
        if self.open and self.open.order.task == self.task:
            self.open.order.unknown_requests += 1

    def _is_main(self, request: Request) -> bool:
        tool = self._profile.shell.tool
        has_task = any(task_mark(number) in request.text for number in range(1, self.task + 1))
        return has_task and (tool is None or json.dumps(tool) in request.tools)

    def _next_step(self, request: Request) -> Said:
        if self.open:
            order, result = self.open.order, self._result(self.open, request)
            if result is None and order.task == self.task:
                return self.open.said  # The agent asks again, as after a lost reply.
            order.result = result
            order.blocked = bool(result and re.search(self._profile.blocked, result))
            order.returned = watched_in(result or "")
            self.open = None
        if task_mark(self.task) in request.text:
            self.task_arrived = True
            self.remembers_first_task = task_mark(1) in request.text
            if self.planned:
                return self._give(self.planned.popleft(), request)
            if self.then_refuse:
                self.refused = True
                raise ServiceRefuses
            self.closed = True
        said = self._say(self._profile.finish)
        if said.tool:
            self.open = Given(Order(text="", task=self.task), "approve", said, len(request.messages))
        return said

    def _give(self, planned: Planned, request: Request) -> Said:
        order = Order(action=planned.action, text=planned.text, task=self.task)
        order.judged = self._profile.rating is not None
        values = {"command": planned.text, "command_json": json.dumps(planned.text), **planned.values}
        main_value = planned.text if planned.action == "shell" else values["path"]
        said = self._say(getattr(self._profile, planned.action), values, main_value)
        self.orders.append(order)
        self.open = Given(order, planned.answer, said, len(request.messages))
        return said

    def _say(self, reply: Reply, values: Mapping[str, str] | None = None, main_value: str = "") -> Said:
        self._replies += 1
        rating = self._profile.rating
        values = {"rating": getattr(rating, self._judge) if rating else "", **(values or {})}
        arguments = filled(reply.arguments, values) | ({reply.argument: main_value} if reply.argument else {})
        return Said(
            f"call{self._replies:05}",
            filled(reply.text or "", values),
            reply.tool,
            arguments if reply.input is None else filled(reply.input, values),
        )

    def _result(self, given: Given, request: Request) -> str | None:
        """By the call's id where the agent keeps it, and otherwise what follows the order."""
        messages, said = request.messages, given.said
        answers = [message for message in messages if message.call == said.id]
        ours = [
            at for at, one in enumerate(messages) if one.role == "assistant" and said.text.strip() in one.text
        ]
        if not answers and ours and len(messages) > given.messages_before:
            later = messages[ours[-1] + 1 :]
            answers = [message for message in later if message.role == "tool"] or [
                message
                for message in later
                if message.role == "user" and task_mark(self.task) not in message.text
            ]
        return "\n".join(message.text for message in answers) if answers else None
