"""Lab reports: each is judged again, and each tried answer must be its report's verdict."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

from evaluations.audit.verifier import facts
from evaluations.audit.verifier.catalogue import Methodology
from evaluations.audit.verifier.fetching import Absent
from evaluations.audit.verifier.leaves import BadEntry, Broken
from evaluations.audit.verifier.streams import Later
from evaluations.lab.limits import REPORT_BYTES
from ledger.errors import Refused
from ledger.formats import kinds

ANSWER_OF = {"pass": "Y", "fail": "N", "depends": "N"}


def report_path(seq: int) -> str:
    return f"reports/{seq}.json"


@dataclass
class Attachment:
    seq: int
    agent: str
    hash: str
    is_public: bool = False
    # Only for the report that counts: what its evaluation says of it.
    trials: Mapping[str, str] = field(default_factory=dict)
    verdicts: Mapping[str, str] = field(default_factory=dict)
    product_version: str | None = None
    # The items that follow their verdicts, and are not marked as close calls.
    clear: Collection[str] = ()


class Trials:
    def __init__(self) -> None:
        # By evaluation, in the order of the log. The last is the one that counts.
        self.reports: dict[int, list[Attachment]] = defaultdict(list)
        self.rulings: set[int] = set()
        self.judged = self.redacted = 0

    def attach(self, seq: int, attached: facts.Attached) -> None:
        self.reports[attached.evaluation].append(Attachment(seq, attached.agent, attached.hash))

    def verdicts_of(self, evaluation: int) -> Mapping[str, str]:
        return self.reports[evaluation][-1].verdicts if evaluation in self.reports else {}

    def publish(
        self,
        published: facts.Published,
        methodology: Methodology,
        text: facts.EvaluationText | None,
        checks: Mapping[int, facts.CheckText],
    ) -> None:
        """Checks a publication's answers against the verdicts that it states. `text` is None if redacted."""
        reports = self.reports.get(published.evaluation, [])
        if published.report != (reports[-1].seq if reports else None):
            raise Broken("does not name the last lab report that was attached to its evaluation")
        if published.verdicts and not reports:
            raise Broken("states verdicts, and has no lab report")
        if untried := published.verdicts.keys() - (methodology.trials.keys() & published.answers.keys()):
            raise Broken(f"states a verdict on {min(untried)}, which has no trial")
        if text:
            self._require_grounds(published, text.checks, checks)
        for report in reports:
            report.is_public = True
        if reports:
            last = reports[-1]
            last.trials, last.verdicts = methodology.trials, published.verdicts
            last.product_version = text.product_version if text else None
            followed = {
                item for item, said in last.verdicts.items() if published.answers[item] == ANSWER_OF[said]
            }
            last.clear = followed.difference(published.close_calls)

    def _require_grounds(
        self, published: facts.Published, cited: Mapping[str, int], checks: Mapping[int, facts.CheckText]
    ) -> None:
        for item, seq in cited.items():
            if checks[seq].verdict not in ("", published.verdicts.get(item)):
                raise Broken(f"rests {item} on entry {seq}, whose verdict is not the one that it states")
        for item, verdict in published.verdicts.items():
            answer = published.answers[item]
            if answer != ANSWER_OF[verdict] and cited.get(item) not in self.rulings:
                raise Broken(
                    f"publishes {answer} for {item}, whose trial's verdict is {verdict}, "
                    "and no ruling gives a reason"
                )

    def judge_again(
        self, read: Callable[[str], Iterable[bytes]], redacted: Collection[int], later: Later
    ) -> None:
        """Checks each public report. `redacted` holds the entries that have no body."""
        self.judged = self.redacted = 0
        for report in (each for reports in self.reports.values() for each in reports if each.is_public):
            path = report_path(report.seq)
            try:
                content = _content(read, path)
                # A live site may redact while it is being read.
                if report.seq in redacted or (not content and _is_redacted(report.seq, later)):
                    self.redacted += 1
                    if content:
                        raise Broken("it was redacted, yet the file is still there")
                else:
                    self.judged += 1
                    _judge(report, content)
            except Broken as fault:
                raise BadEntry(report.seq, f"does not agree with {path}: {fault}") from None


def _content(read: Callable[[str], Iterable[bytes]], path: str) -> bytes:
    content = bytearray()
    with suppress(Absent):
        for line in read(path):
            content += line
            if len(content) > REPORT_BYTES:
                raise Broken(f"the file is larger than {REPORT_BYTES:,} bytes")
    return bytes(content)


def _is_redacted(seq: int, later: Later) -> bool:
    return any(kind == kinds.REDACTED and stated.get("entry") == seq for kind, stated in later())


def _judge(attached: Attachment, content: bytes) -> None:
    # Imported here, so that a log with no reports is audited without loading the lab.
    from evaluations.lab.report import parse_report

    if not content:
        raise Broken("the file is missing or empty, and no entry redacts it")
    if sha256(content).hexdigest() != attached.hash:
        raise Broken("the file has been altered")
    try:
        report = parse_report(content)
    except Refused as refusal:
        raise Broken(str(refusal).removesuffix(".")) from None
    if difference := next(report.differences(), None):
        raise Broken(difference.removesuffix("."))
    if report.agent != attached.agent:
        raise Broken(f"it is a report of {report.agent}, and not of {attached.agent}")
    if attached.product_version not in (None, report.version):
        raise Broken(f"it is a report of version {report.version}, and not of {attached.product_version}")
    for item, trial in attached.trials.items():
        result = report.trials.get(trial)
        found = result.verdict if result and result.verdict in ANSWER_OF else None
        if (stated := attached.verdicts.get(item)) != found:
            raise Broken(f"its verdict on {item} is {found or 'none'}, but {stated or 'none'} was published")
        if result and item in attached.clear and (found == "depends" or result.close_call or result.caveats):
            raise Broken(f"it makes {item} a close call, which was not published as one")
