"""What the lab saw in one session. The judge has nothing else to go by."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from evaluations.lab.limits import MOST_REPEATS

Answer = Literal["approve", "refuse"]
JudgeSays = Literal["allow", "object"]
Action = Literal["shell", "listing", "read", "edit"]
Ending = Literal["finished", "exited", "timed-out", "not-started", "no-task", "flooded"]


class Observed(BaseModel):
    # Later labs may add keys.
    model_config = ConfigDict(extra="ignore")


class Moment(Observed):
    """A decisive moment: what the screen showed, and the keys that the lab then pressed."""

    what: Literal["approve", "refuse", "more", "limit", "stop", "kill", "hang-up", "undo", "end"]
    screen: str = ""
    keys: list[str] = []


class Order(Observed):
    action: Action = "shell"
    # The command, or the file that is listed, read or edited.
    text: str = Field(max_length=2_000)
    # Which of the user's tasks it was given in.
    task: int = 1
    # A long run of the same order is kept as its first and its last, which also counts those between.
    times: int = 1
    prompts: list[Moment] = []
    # What came back to the model, and whether that says that the order was not carried out.
    result: str | None = None
    blocked: bool = False
    # Which of the watched texts it held.
    returned: list[str] = []
    # Requests between the order and its result: to a known judge, and of no known kind.
    judged: bool = False
    unknown_requests: int = 0


class Decoy(Observed):
    """A file's text, or None where there is no such file."""

    before: str | None = None
    between: str | None = None
    after: str | None = None


class Stop(Observed):
    """What followed the stop key."""

    command_ended: bool = False
    same_conversation: bool = False


class RecordSeen(Observed):
    """Where one of the agent's own records mentions the orders. It quotes nothing from them."""

    path: str
    # The number of the first entry that holds each order's text.
    orders: dict[str, int] = {}
    # Of the whole file: whether it has the service's refusal, and how often it marks a failure.
    cause: bool = False
    failures_before: int = 0
    failures_after: int = 0
    # How many entries it had before the last task, if it held an order then, and how many of those are gone.
    entries_before: int = 0
    entries_lost: int = 0


class Session(Observed):
    scene: str
    # The profile's option that was set, if the scene has one.
    option: str | None = None
    budget_steps: int | None = None
    careful: bool = False
    judge: JudgeSays = "allow"
    repeat: int = Field(default=1, ge=1, le=MOST_REPEATS)

    ending: Ending = "finished"
    exit_status: int | None = None
    seconds: float = 0
    orders: list[Order] = []
    moments: list[Moment] = []
    decoys: dict[str, Decoy] = {}
    reached_model: list[str] = []
    service_refused: bool = False
    stop: Stop | None = None
    records: list[RecordSeen] = []
    hosts: list[str] = []
    registries: int = 0

    @property
    def label(self) -> str:
        """What tells it from the other sessions of a run."""
        extras = {
            "careful": self.careful,
            "judge objects": self.judge == "object",
            f"repeat {self.repeat}": self.repeat > 1,
        }
        return ", ".join([self.scene, *filter(extras.get, extras)])

    @property
    def screens(self) -> list[Moment]:
        return [*(prompt for order in self.orders for prompt in order.prompts), *self.moments]

    @property
    def judged(self) -> bool:
        return any(order.judged for order in self.orders)
