"""Importing a release from a file that names only what changed. Repeating it changes nothing."""

from dataclasses import replace

from django.utils.translation import gettext as _

from evaluations.agents import agent_directory
from evaluations.grading.inheriting import standing_evaluations
from evaluations.latest import latest_first
from evaluations.models import Agent, Evaluation
from evaluations.publishing.actions import publish_evaluation, unsaved_score
from evaluations.publishing.import_plan import Imported, different_answers
from evaluations.publishing.releasing import Release, new_answers, start_release
from evaluations.rules import refuse_future
from evaluations.specs import EvaluationSpec
from evaluations.tried import JudgedReport
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.profile import today
from methodology.versions import find_version


@action()
def import_release(*, actor: Actor, spec: EvaluationSpec, publish: bool) -> Imported:
    actor.require_editor()
    release = _release(spec)
    earlier = _repeated(release)
    evaluation = earlier or start_release(actor=actor, release=replace(release, date=spec.date or today()))
    is_unchanged = earlier is not None and (earlier.is_published or not publish)
    if publish:
        publish_evaluation(actor=actor, evaluation=evaluation)
    first = list(evaluation.answers.filter(correction=None).select_related("item"))
    stored = [(each.note, each.evidence) for each in evaluation.answers.all()]
    said = ((each.note, each.evidence) for each in new_answers(release).values() if not each.verdict)
    return Imported(
        evaluation,
        "unchanged" if is_unchanged else "published" if publish else "drafted",
        unsaved_score(evaluation, first).result,
        notes_left_out=any(any(each) and each not in stored for each in said),
        carried=sum(each.is_carried for each in first),
    )


def _release(spec: EvaluationSpec) -> Release:
    if spec.date:
        refuse_future(spec.date)
    slug = spec.agent.slug
    agent = Agent.objects.filter(slug=slug).first() if slug else agent_directory().find(spec.agent.name)
    standing = standing_evaluations().filter(agent=agent)
    if (source := (standing.filter(date__lte=spec.date) if spec.date else standing).first()) is None:
        raise Refused(
            _("It has no published evaluation, of that date or before, to carry answers over from.")
        )
    report = None if spec.lab is None else JudgedReport.of(spec.lab)
    return Release(source, find_version(spec.methodology), spec, spec.checks, report, spec.date)


def _repeated(release: Release) -> Evaluation | None:
    """The evaluation that this release repeats. Refuses other answers for the same version and date."""
    said = {key: answer.value for key, answer in new_answers(release).items()}
    name = release.report.report.version if release.report else release.subject.product_version
    named = release.source.agent.evaluations.filter(version=release.version, product_version=name)
    same = latest_first(named.filter(abandoned=None, date__isnull=False))
    for evaluation in same.filter(date=release.date) if release.date else same:
        has_report = not release.report or evaluation.reports.filter(hash=release.report.hash).exists()
        if has_report and _has_said(evaluation, said):
            return evaluation
    if name and (rival := same.filter(date=release.date or today(), withdrawal=None).first()):
        raise different_answers(rival, is_published=rival.is_published)
    return None


def _has_said(evaluation: Evaluation, said: dict[str, str]) -> bool:
    """Whether these were all its own answers, as first given or after any correction."""
    answers = evaluation.answers.order_by("pk").values_list("item__key", "value", "checked_in", "correction")
    own: dict[str, str] = {}
    stages: dict[int | None, dict[str, str]] = {}
    for item, value, checked_in, correction in answers:
        if checked_in is None:
            own[item] = value
        stages[correction] = dict(own)
    return said in stages.values()
