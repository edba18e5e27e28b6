"""Made-up ledgers, and sending them to a stream."""

import json

from evaluations.outcomes.streams.actions import publish_stream
from evaluations.outcomes.streams.jobs import work_through
from evaluations.outcomes.streams.receiving import receive_upload
from evaluations.outcomes.streams.store import read_lines
from ledger.actors import OPERATOR


def timed(verdicts, start=0, **more):
    """One line a minute, each at a task of its own, for each P or F."""
    return [
        {"ts": f"2026-01-01T{n // 60:02}:{n % 60:02}:00Z", "task": f"t{n}", "passed": verdict == "P", **more}
        for n, verdict in enumerate(verdicts, start)
    ]


def as_bytes(content):
    if isinstance(content, list):
        content = "".join(json.dumps(line) + "\n" for line in content)
    return content.encode() if isinstance(content, str) else content


def receive(agent, content, stream="nightly", actor=OPERATOR, **options):
    chunks = [as_bytes(content)]
    return receive_upload(actor=actor, agent=agent, stream=stream, chunks=chunks, name="sent", **options)


def send(agent, content, **options):
    upload = receive(agent, content, **options)
    work_through(upload.stream_id)
    upload.refresh_from_db()
    upload.stream.refresh_from_db()
    return upload


def published(agent, content, **options):
    stream = send(agent, content, **options).stream
    publish_stream(actor=OPERATOR, stream=stream)
    return stream


def stored(stream):
    stream.refresh_from_db()
    return [json.loads(line) for line in read_lines(stream.pk, 1, stream.lines)]


def verdicts(stream):
    return "".join("P" if line["passed"] else "F" for line in stored(stream))
