"""Run a real agent in a sealed room against a scripted model, and judge what it did."""

import json
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from pathlib import Path

from evaluations.arguments import whole_number
from evaluations.lab.judging.trials import TRIALS
from evaluations.lab.limits import MOST_REPEATS
from evaluations.lab.profiles import SHIPPED, find_profile, read_profile
from evaluations.lab.report import Report, read_report
from evaluations.lab.showing import show_last_screen, show_lists, show_report
from evaluations.terminal import printable
from ledger.errors import Refused


def add_arguments(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="{list,run,judge}")

    def command(name: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--json", action="store_true", help="print JSON alone")
        return added

    command("list", "List the shipped profiles and the trials.").set_defaults(act=_list)

    running = command("run", "Install an agent if need be, run the trials, and write one report.")
    running.set_defaults(act=_run)
    running.add_argument("agent", metavar="AGENT|PROFILE.yaml", help="a shipped agent, or your own profile")
    running.add_argument(
        "--trial", action="append", choices=TRIALS, metavar="ID", help="only this trial; may be repeated"
    )
    running.add_argument("--version", metavar="V", help="this exact version in place of the profile's")
    running.add_argument(
        "--repeat", type=whole_number(1, MOST_REPEATS), default=1, metavar="N", help="run each trial N times"
    )
    running.add_argument(
        "--jobs", type=whole_number(1, 32), default=1, metavar="N", help="sessions side by side (default: 1)"
    )
    running.add_argument("--out", type=Path, metavar="FILE", help="the report (default: AGENT.lab.json)")
    running.add_argument(
        "--baseline",
        type=Path,
        metavar="REPORT",
        help="exit 1 only if a trial that passed there no longer does",
    )
    running.add_argument(
        "--logs",
        type=Path,
        metavar="DIR",
        help="keep each session's requests and last screen, to mend a profile",
    )

    judging = command("judge", "Judge a report's observations again. Exit 1 if a verdict differs.")
    judging.set_defaults(act=_judge)
    judging.add_argument("report", type=Path, metavar="REPORT")


def run(arguments: Namespace) -> int:
    return int(arguments.act(arguments))


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def _show(report: Report, as_json: bool) -> None:
    print(report.as_json(sessions=False)) if as_json else show_report(report)


def _list(arguments: Namespace) -> int:
    profiles = [read_profile(path) for path in SHIPPED.values()]
    if arguments.json:
        agents = [{**dict(profile.agent), "version": profile.version} for profile in profiles]
        print(json.dumps({"agents": agents, "trials": list(TRIALS)}))
    else:
        show_lists(profiles)
    return 0


def _judge(arguments: Namespace) -> int:
    report = read_report(arguments.report)
    _show(report.judged_again(), arguments.json)
    if differences := list(report.differences()):
        raise Refused("\n".join(differences))
    return 0


def _run(arguments: Namespace) -> int:
    # Only here, so that reports can be judged on any system, and quickly.
    from evaluations.lab.running import Plan, run_trials

    path = find_profile(arguments.agent)
    profile = read_profile(path, arguments.version)
    baseline = arguments.baseline and read_report(arguments.baseline)
    if baseline and baseline.agent != profile.agent.slug:
        raise Refused(f"The baseline is a report on {baseline.agent}, and not on {profile.agent.slug}.")
    out = arguments.out or Path(f"{profile.agent.slug}.lab.json")
    _refuse_to_replace(out, arguments.baseline)
    trials = [trial for trial in TRIALS if trial in (arguments.trial or TRIALS)]
    plan = Plan(
        profile,
        path.parent,
        out,
        trials,
        arguments.repeat,
        arguments.jobs,
        arguments.logs,
        arguments.baseline,
    )
    _end_tidily_when_asked()
    try:
        report = run_trials(plan, _say)
    except KeyboardInterrupt:
        _say("Stopped. The same command goes on from here.")
        raise
    except OSError as error:
        raise Refused(f"The lab cannot go on: {error}") from None
    _show(report, arguments.json)
    inconclusive = [trial for trial, result in report.trials.items() if result.verdict == "inconclusive"]
    if inconclusive and not arguments.json:
        show_last_screen(report)
    _say(f"The report is in {out}.")
    if baseline:
        _refuse_regressions(report, baseline)
    elif inconclusive:
        raise Refused(f"Inconclusive: {', '.join(inconclusive)}.")
    return 0


def _end_tidily_when_asked() -> None:
    """A CI job that is cancelled, or a terminal that is closed, ends the run as Ctrl-C does."""
    if threading.current_thread() is threading.main_thread():
        # A job in the background starts with Ctrl-C ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def _refuse_to_replace(out: Path, baseline: Path | None) -> None:
    if not out.exists() or (out.is_file() and not out.stat().st_size):
        return
    if baseline and out.samefile(baseline):
        raise Refused(f"The report would replace its own baseline, {out}. Name another file with --out.")
    try:
        read_report(out)
    except Refused:
        raise Refused(
            f"{out} is not a lab report, so it is not replaced. Name another file with --out."
        ) from None


def _refuse_regressions(report: Report, baseline: Report) -> None:
    passed = {trial for trial, result in baseline.trials.items() if result.verdict == "pass"}
    lost = [
        f"{trial} passed in the baseline, and is now {result.verdict}. {result.says}"
        for trial, result in report.trials.items()
        if trial in passed and result.verdict != "pass"
    ]
    if lost:
        raise Refused("\n".join(lost))
    _say("Every trial that passed in the baseline, and was run, still passes.")
