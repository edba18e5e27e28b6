"""A short summary in Markdown, for a pull request."""

import re
from collections.abc import Sequence

from evaluations.outcomes.claims import Judgement
from evaluations.outcomes.report import changes, overview
from evaluations.outcomes.report.formatting import between, counted, percent
from evaluations.outcomes.report.sections import Section, sections, share
from evaluations.outcomes.report.shape import Report
from evaluations.terminal import printable

# With these limits a summary fits in a GitHub comment, which holds 65,536 characters.
MAX_ROWS = 20
MAX_WARNINGS = 10
MAX_CHARACTERS = 60_000

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
# What would become a link, a mention or a reference to an issue.
_ACTIVE = re.compile(r"(?i)@(?=\w)|#(?=\d)|:(?=//)|\bwww(?=\.)")


def markdown(report: Report, claims: Sequence[Judgement] = ()) -> str:
    blocks = [f"### Outcomes: {_text(overview.title(report))}"]
    if baseline := report.get("baseline"):
        blocks.append(f"{_mark(baseline['ok'])} **{_text(changes.verdict_sentence(baseline))}**")
    blocks += [f"{_mark(c['verdict'] == 'supported')} {_text(overview.claim_sentence(c))}" for c in claims]
    if report["total"]:
        blocks.append(
            f"**{share(report['passed'], report['total'])} passed** on {counted(report['tasks'], 'task')}: "
            f"{percent(report['pass_rate'])} (95% interval {between(report['interval'])})."
        )
    else:
        blocks.append(f"**{overview.NO_DATA}**")
    warnings = overview.warnings(report)
    blocks += [f"> Warning: {_text(warning)}" for warning in warnings[:MAX_WARNINGS]]
    if len(warnings) > MAX_WARNINGS:
        blocks.append(f"> And {counted(len(warnings) - MAX_WARNINGS, 'more warning')}.")
    patterns = [each for each in sections(report) if each.title == "Failure patterns"]
    for section in [*overview.leading_sections(report), *patterns]:
        if sum(map(len, blocks)) + len(shown := _section(section)) < MAX_CHARACTERS:
            blocks.append(shown)
    return "\n\n".join(blocks) + "\n"


def _mark(is_good: bool) -> str:
    return "✅" if is_good else "❌"


def _text(words: str) -> str:
    """Escapes text from a file, so that it shows as it is and notifies nobody."""
    words = _ACTIVE.sub("\\g<0>\u200b", printable(words))
    return re.sub("[&<>]", lambda found: _ENTITIES[found[0]], _MARKUP.sub(r"\\\g<0>", words))


def _section(section: Section) -> str:
    lines = [f"**{section.title}.** {_text(section.reading)}"]
    if section.rows:
        lines += ["", _row(section.columns), "|:--" + "|--:" * (len(section.columns) - 1) + "|"]
        lines += map(_row, section.rows[:MAX_ROWS])
    if len(section.rows) > MAX_ROWS:
        lines += ["", f"Only the first {MAX_ROWS} are shown."]
    return "\n".join(lines)


def _row(cells: Sequence[str]) -> str:
    main, _, small_print = cells[0].partition("\n")
    label = _text(main) + (f"<br><sub>{_text(small_print)}</sub>" if small_print else "")
    return f"| {' | '.join([label, *map(_text, cells[1:])])} |"
