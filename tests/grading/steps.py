"""Steps at the desk, through the real actions."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from evaluations.agents import register_agent
from evaluations.grading.assigning import start_grading
from evaluations.grading.checks import save_check, submit_checks
from evaluations.grading.drafting import Draft
from evaluations.grading.settling import rule
from evaluations.grading.worksheet import worksheet_of
from evaluations.models import Agent
from evaluations.publishing.actions import publish_evaluation
from evaluations.specs import AgentSpec, SubjectSpec
from ledger.actors import OPERATOR, actor_for

LINK = "https://example.org/evidence"


def start(version, *graders, name="Alpha", from_last=False, **subject):
    agent = Agent.objects.filter(name=name).first() or register_agent(
        actor=OPERATOR, spec=AgentSpec(name=name)
    )
    return start_grading(
        actor=OPERATOR,
        agent=agent,
        version=version,
        subject=SubjectSpec(**subject),
        graders=graders,
        from_last=from_last,
    )


def seat_of(evaluation, user):
    return evaluation.assignments.get(grader=user)


def finished(value, note="Looked in the manual.", **fields):
    return Draft(**{"value": value, "note": note, "evidence": [{"url": LINK}], **fields})


def row_of(seat, key):
    return next(row for row in worksheet_of(seat).rows if row.item.key == key)


def save(seat, key, draft):
    row = row_of(seat, key)
    save_check(
        actor=actor_for(seat.grader), assignment=seat, item=row.item, draft=draft, seen=row.draft.fingerprint
    )


def submit(seat):
    submit_checks(actor=actor_for(seat.grader), assignment=seat)


def grade(evaluation, user, marks, then_submit=True, **fields):
    """`marks` has a Y, N or - for each item."""
    seat = seat_of(evaluation, user)
    for key, value in evaluation.version.scheme.unpack(marks).items():
        save(seat, key, finished(value, **fields))
    if then_submit:
        submit(seat)
    return seat


def make_ruling(evaluation, key, value, reason="The manual is clear.", **fields):
    item = evaluation.version.item_set.get(key=key)
    return rule(
        actor=OPERATOR, evaluation=evaluation, item=item, draft=finished(value, **fields), reason=reason
    )


def publish(evaluation):
    return publish_evaluation(actor=OPERATOR, evaluation=evaluation)


def settled_marks(evaluation):
    answers = dict(evaluation.answers.values_list("item__key", "value"))
    return evaluation.version.scheme.pack(answers) if answers else ""


def overview_url(evaluation):
    return reverse("admin:evaluations_evaluation_change", args=[evaluation.pk])


def count_queries(run):
    run()
    with CaptureQueriesContext(connection) as queries:
        run()
    return len(queries)
