"""Logs written without the site, as a stranger or a dishonest operator could write them."""

import hashlib
import json

from evaluations.audit.verifier.audit import audit
from evaluations.audit.verifier.sources import Folder
from ledger.formats import bodies
from tests.ledger.memory_log import MemoryLog

METHODOLOGY = {
    "version": "1.0",
    "weighting": "axes",
    "axes": [{"id": "a", "weight": 1, "items": ["a.1", "a.2"]}],
}
OF_SEVEN = {"evaluation": 7, "agent": "ada"}
PUBLISHED = {**OF_SEVEN, "methodology": "1.0", "date": "2024-01-10", "answers": {"a.1": "Y", "a.2": "N"}}


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def row(slug="ada", yes=1, no=1, overall=50.0, rank=1, date="2024-01-10"):
    axes = {"a": {"yes": yes, "no": no, "na": 0, "score": overall}}
    return {"slug": slug, "name": slug.title(), "rank": rank, "date": date, "overall": overall, "axes": axes}


def corrected(date="2024-01-12", item="a.2", old="N", new="Y", evaluation=7):
    return {"evaluation": evaluation, "date": date, "changes": {item: {"from": old, "to": new}}}


class Handmade:
    def __init__(self):
        self.leaves, self.lines = [], []

    def add(self, kind, facts, body=None, /, shown=None, **overrides):
        """`shown` takes the body's place in `bodies.jsonl`."""
        seq = len(self.leaves)
        content = canonical({"salt": f"{seq:032x}", **(body or {})})
        digest = hashlib.sha256(content).hexdigest()
        leaf = {
            "at": "2024-02-01T10:00:00Z",
            "body": digest,
            "facts": facts,
            "kind": kind,
            "seq": seq,
            "v": 1,
        }
        self.leaves.append(canonical(leaf | overrides))
        self.lines.append(content if shown is None else shown)
        return self

    def redact(self, seq):
        self.lines[seq] = bodies.redacted_marker(len(self.leaves))
        return self.add("entry.redacted", {"entry": seq}, {"reason": "It named a person."})

    def write(self, folder, rows=None, key=None, methodology="1.0"):
        files = MemoryLog(self.leaves, key).files
        files["bodies.jsonl"] = b"".join(line + b"\n" for line in self.lines)
        files["scores.json"] = canonical(
            {"methodology": methodology, "agents": [row()] if rows is None else rows}
        )
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        return folder


def with_methodology(body=None):
    return Handmade().add("methodology.published", METHODOLOGY, body)


def with_evaluation():
    return with_methodology().add("evaluation.published", PUBLISHED)


def audited(folder, **options):
    return audit(Folder(folder), **options)
