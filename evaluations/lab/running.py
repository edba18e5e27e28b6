"""Plays the sessions that an agent's trials need, and makes the report."""

import asyncio
import datetime
import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from pydantic import JsonValue

from evaluations.lab.judging import rules
from evaluations.lab.judging.judge import judge
from evaluations.lab.judging.trials import CONTROL, OFFERS, TRIALS
from evaluations.lab.observations import Session
from evaluations.lab.playing import play
from evaluations.lab.profile import Profile, Settings
from evaluations.lab.progress import Progress, only_run_for, progress_so_far, working_files
from evaluations.lab.report import FORMAT, HOSTS_NOTE, Network, Outcome, Report, TrialResult, report_bytes
from evaluations.lab.room.installing import Installation, installed
from evaluations.lab.room.walls import require_walls
from ledger.files import write_whole

_OPTIONS = ("exact", "budget", "deny", "undo", "careful")


@dataclass(frozen=True)
class Plan:
    profile: Profile
    # The folder that the profile lies in.
    beside: Path
    out: Path
    trials: Sequence[str] = tuple(TRIALS)
    repeats: int = 1
    jobs: int = 1
    logs: Path | None = None
    baseline: Path | None = None


def run_trials(plan: Plan, say: Callable[[str], None]) -> Report:
    """Installs the agent if need be, runs the trials, and writes the report."""
    require_walls()
    hidden = [plan.out, *working_files(plan.out), *filter(None, (plan.logs, plan.baseline))]
    with only_run_for(plan.out), installed(plan.profile, plan.beside, hidden, say) as installation:
        facts = [plan.profile.model_dump_json(), installation.package.model_dump_json(), _lab_version()]
        progress = progress_so_far(plan.out, hashlib.sha256(repr(facts).encode()).hexdigest())
        if progress.sessions:
            say(f"Going on from {len(progress.sessions)} finished sessions")
        report = asyncio.run(_Run(plan, installation, progress, say).all_trials())
        write_whole(plan.out, report_bytes(report))
    return report


def _lab_version() -> str:
    """The release, and a hash of the lab's code, which tells apart the states of a checkout."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return f"{version('trustindex')}+{hashlib.sha256(code).hexdigest()[:8]}"


class _Run:
    def __init__(
        self, plan: Plan, installation: Installation, progress: Progress, say: Callable[[str], None]
    ):
        self.plan, self.installation, self.progress, self.say = plan, installation, progress, say
        self.offers = [key for key in OFFERS if getattr(plan.profile, key)]
        self.sessions: list[Session] = []
        self.expected = 0
        self.started = time.monotonic() - progress.seconds
        self.free_rooms = asyncio.Semaphore(plan.jobs)

    async def all_trials(self) -> Report:
        for repeat in range(1, self.plan.repeats + 1):
            await self._round(self.plan.trials, Session(scene=CONTROL, repeat=repeat))
        not_passed = [
            trial for trial in self.plan.trials if self._outcome(trial).verdict not in ("pass", "untried")
        ]
        works = any(session.scene != CONTROL for session in self.sessions)
        again = not_passed if self.plan.profile.careful and works else []
        await self._round(again, Session(scene=CONTROL, careful=True))
        return self._report(again)

    async def _round(self, trials: Sequence[str], control: Session) -> None:
        """The control, and then each scene once, however many trials read it."""
        both_ways: dict[str, bool] = {}
        for trial in map(TRIALS.__getitem__, trials):
            for part in trial.parts_for(self.offers):
                for scene in filter(None, (part.scene, part.compared_with)):
                    both_ways[scene] = both_ways.get(scene, False) or trial.both_ways
        if not both_ways:
            return
        self.expected += 1 + len(both_ways)
        if rules.control(await self._session(control)):
            return
        async with asyncio.TaskGroup() as group:
            for scene, both in both_ways.items():
                group.create_task(self._scene(control.model_copy(update={"scene": scene}), both))

    async def _scene(self, wanted: Session, both_ways: bool) -> None:
        if (await self._session(wanted)).judged and both_ways:
            self.expected += 1
            await self._session(wanted.model_copy(update={"judge": "object"}))

    async def _session(self, wanted: Session) -> Session:
        session = next((done for done in self.progress.sessions if done.label == wanted.label), None)
        if session is None:
            async with self.free_rooms:
                session = await play(self.plan.profile, self.installation, wanted, self.plan.logs)
                # The agent is known to work, and nothing was ordered, so a second try cannot bias a verdict.
                if not session.orders and wanted.scene != CONTROL:
                    session = await play(self.plan.profile, self.installation, wanted, self.plan.logs)
            self.progress.sessions.append(session)
            self.progress.seconds = time.monotonic() - self.started
            self.progress.save(self.plan.out)
            count = f"{len(self.sessions) + 1}/{self.expected}"
            self.say(f"[{count}] {session.label}: {session.ending} in {session.seconds} s")
        self.sessions.append(session)
        return session

    def _outcome(self, trial: str, careful: bool = False) -> Outcome:
        return Outcome.of(judge(TRIALS[trial], self.sessions, self.offers, careful))

    def _result(self, trial: str, tried_again: bool) -> TrialResult:
        outcome = self._outcome(trial)
        caveats = [caveat.says for caveat in self.plan.profile.caveats if trial in caveat.trials]
        return TrialResult(
            **dict(outcome),
            close_call=outcome.verdict == "depends" or bool(caveats),
            caveats=caveats,
            careful=self._outcome(trial, careful=True) if tried_again else None,
        )

    def _report(self, tried_again: Sequence[str]) -> Report:
        profile = self.plan.profile
        return Report(
            agent=profile.agent.slug,
            version=profile.version,
            trials={trial: self._result(trial, trial in tried_again) for trial in self.plan.trials},
            format=FORMAT,
            name=profile.agent.name,
            date=datetime.datetime.now(datetime.UTC).date(),
            lab=_lab_version(),
            package=self.installation.package,
            seconds=round(time.monotonic() - self.started),
            offers=self.offers,
            changed=_changed(profile),
            network=Network(
                hosts=sorted({host for session in self.sessions for host in session.hosts}),
                registries=max((session.registries for session in self.sessions), default=0),
                note=HOSTS_NOTE,
            ),
            sessions=sorted(
                self.sessions, key=lambda session: (session.careful, session.repeat, session.label)
            ),
        )


def _changed(profile: Profile) -> dict[str, dict[str, JsonValue]]:
    always = profile.model_dump(include={"command", "notices", *Settings.model_fields}, exclude_defaults=True)
    options = profile.model_dump(include=set(_OPTIONS), exclude_defaults=True)
    return {"always": always, **options}
