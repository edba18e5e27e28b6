"""Real processes, writing at once and being killed."""

import itertools
import json
import multiprocessing
import random
import signal
import time
from collections import Counter
from hashlib import sha256

import pytest
from django.db import connection

from evaluations.models import Agent, Answer, Correction, Evaluation, Score
from ledger.actors import OPERATOR
from ledger.formats.notes import Checkpoint
from ledger.formats.tile_reader import TileReader
from ledger.models import Entry
from ledger.snapshots import Snapshot, published_checkpoint
from ledger.writing import Event, action, append
from tests.factories import make_correction, make_evaluation, make_version
from tests.ledger.helpers import served_bodies, served_checkpoint, verified_leaves

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
forking = multiprocessing.get_context("fork")


def on_its_own_connection(work, *arguments):
    # After a browser test, the parent's event loop hides a connection that `close` missed. A child sees it.
    if connection.vendor == "postgresql":
        connection.connection = None
    work(*arguments)


def start(work, *arguments):
    connection.close()  # A child must not share it.
    process = forking.Process(target=on_its_own_connection, args=(work, *arguments), daemon=True)
    process.start()
    return process


def append_many(writer):
    for number in range(500):
        entry = append(OPERATOR, Event("test.noted", {"writer": writer, "n": number}))
        assert Checkpoint.parse_unverified(published_checkpoint()).size > entry.seq


def test_four_writers_leave_no_gap_duplicate_or_error(client):
    writers = [start(append_many, writer) for writer in range(4)]
    for writer in writers:
        writer.join(600)
    assert [writer.exitcode for writer in writers] == [0] * 4
    leaves = [json.loads(leaf) for leaf in verified_leaves(client)]
    assert [leaf["seq"] for leaf in leaves] == list(range(2000))
    written = Counter((leaf["facts"]["writer"], leaf["facts"]["n"]) for leaf in leaves)
    assert written == Counter(itertools.product(range(4), range(500)))


def publish_and_correct(version, life, pipe):
    for number in itertools.count():
        began = time.monotonic()
        evaluation = make_evaluation(f"Agent {life} {number}", "YYNN", version)
        correction = make_correction(evaluation, "a.1", "N")
        pipe.send((correction.entry_id, time.monotonic() - began))


@action()
def assert_changes_match_entries():
    """Under the write lock, so that PostgreSQL has finished with the dead writer's transaction."""
    for kinds, rows in [
        (["agent.registered"], Agent.objects.values_list("entry")),
        (["evaluation.started"], Evaluation.objects.values_list("started")),
        (["evaluation.published"], Evaluation.objects.values_list("entry")),
        (["correction.published"], Correction.objects.values_list("entry")),
        (["evaluation.published", "correction.published"], Score.objects.values_list("entry")),
        (["check.submitted", "correction.published"], Answer.objects.values_list("entry")),
    ]:
        assert sorted(rows) == sorted(Entry.objects.filter(kind__in=kinds).values_list("seq"))


def test_a_hundred_kills_leave_every_change_with_its_entry_and_the_log_sound(client):
    version, moments = make_version(), random.Random(6962)
    earlier = served_checkpoint(client)
    for life in range(100):
        reports, pipe = forking.Pipe(duplex=False)
        writer = start(publish_and_correct, version, life, pipe)
        pipe.close()
        acknowledged, round_time = reports.recv()
        time.sleep(moments.uniform(0, round_time))
        writer.kill()
        writer.join()
        assert writer.exitcode == -signal.SIGKILL

        assert_changes_match_entries()
        checkpoint = served_checkpoint(client)
        assert acknowledged < checkpoint.size == Entry.objects.count()
        assert TileReader(Snapshot().fetch, checkpoint).root(earlier.size) == earlier.root
        earlier = checkpoint
    promised = [json.loads(leaf)["body"] for leaf in verified_leaves(client)]
    assert [sha256(line).hexdigest() for line in served_bodies(client)] == promised
