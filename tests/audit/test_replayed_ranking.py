"""The replay and the site's queries are two implementations of the ranking. They must always agree."""

import datetime
import random
from contextlib import suppress

import pytest

from evaluations.agents import describe_agent
from evaluations.audit.self_audit.running import data_problems
from evaluations.audit.verifier.ranking import replayed_scores
from evaluations.audit.verifier.replay import Replay
from evaluations.publishing.actions import withdraw_evaluation
from evaluations.scores_document import scores_document
from evaluations.specs import AgentSpec
from evaluations.standings import ranking
from evaluations.viewpoint import Viewpoint
from ledger.actors import OPERATOR
from ledger.errors import Refused
from ledger.models import Entry
from ledger.snapshots import Snapshot
from methodology.actions import draft_version, publish_version
from tests.factories import day, make_correction, make_evaluation, version_spec

DAYS = [day(number) for number in range(2, 6)]
# Neither changes what a ranking could show.
QUIET_KINDS = ("check.submitted", "evaluation.started")


def live_a_random_history(chance, steps=24):
    versions, evaluations = [], []

    def add_version():
        weighting = chance.choice(["axes", "items"])
        spec = version_spec(f"v{len(versions)}", items_per_axis=chance.randint(1, 2), weighting=weighting)
        axes = [axis.model_copy(update={"weight": chance.randint(1, 3)}) for axis in spec.axes]
        draft = draft_version(actor=OPERATOR, spec=spec.model_copy(update={"axes": axes}))
        versions.append(publish_version(actor=OPERATOR, version=draft))

    def evaluate():
        version = chance.choice(versions)
        items = version.scheme.items
        marks = "".join(chance.choices("YN-", k=len(items)))
        close_calls = [item for item in items if chance.random() < 0.3]
        name, date = chance.choice(["Ada", "bob", "Cy", "다온"]), chance.choice(DAYS)
        publish = chance.random() < 0.9
        evaluations.append(make_evaluation(name, marks, version, date, publish, close_calls=close_calls))

    def correct():
        evaluation = chance.choice(evaluations)
        item, answer = chance.choice(evaluation.version.scheme.items), chance.choice(["Y", "N", "NA"])
        make_correction(evaluation, item, answer, chance.choice(DAYS), close_call=chance.random() < 0.5)

    def withdraw():
        evaluation, date = chance.choice(evaluations), chance.choice(DAYS)
        withdraw_evaluation(actor=OPERATOR, evaluation=evaluation, reason="Wrong build.", date=date)

    def rename():
        spec = AgentSpec(name=chance.choice(["Zed", "abe", "Émile"]))
        describe_agent(actor=OPERATOR, agent=chance.choice(evaluations).agent, spec=spec, reason="Rebranded.")

    add_version()
    evaluate()
    for step in chance.choices([add_version, evaluate, correct, withdraw, rename], [1, 6, 4, 2, 1], k=steps):
        with suppress(Refused):
            step()


@pytest.mark.parametrize("seed", range(10))
def test_both_rankings_agree_at_every_date_and_size(db, seed):
    live_a_random_history(random.Random(seed))
    snapshot, replay = Snapshot(), Replay()
    lines = (line + b"\n" for line in snapshot.body_lines())
    for entry in Entry.objects.order_by("seq"):
        replay.feed([bytes(entry.leaf)], lines)
        if entry.kind in QUIET_KINDS:
            continue
        for as_of in [day(1), *DAYS[:-1], None]:
            site = scores_document(ranking(Viewpoint(as_of, replay.size)))
            assert replayed_scores(replay.history, as_of or datetime.date.max) == site
    assert replayed_scores(replay.history) == scores_document(ranking())
    assert data_problems() == []
