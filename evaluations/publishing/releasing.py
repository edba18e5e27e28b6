"""A new release: what a lab report or an editor says anew, with every other answer carried over."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from evaluations.drafts import seal_checks, settle_answers, start_evaluation
from evaluations.grading.assigning import refuse_second_draft
from evaluations.grading.inheriting import answers_by_key
from evaluations.models import Answer, Evaluation
from evaluations.publishing.carrying import Source, keeps_model_label, require_sound_origins
from evaluations.rules import refuse_stray_na
from evaluations.specs import MODEL_LABELLED, CheckSpec, Details, SubjectSpec
from evaluations.tried import JudgedReport, store_report
from evaluations.viewpoint import NOW
from ledger.actors import Actor
from ledger.errors import Refused
from ledger.writing import action
from methodology.models import Item, Version
from methodology.profile import today
from methodology.versions import item_directory


@dataclass(frozen=True)
class Release:
    """What is new since the `source`, which is a published evaluation."""

    source: Evaluation
    version: Version
    subject: SubjectSpec
    checks: Sequence[CheckSpec] = ()
    report: JudgedReport | None = None
    date: datetime.date | None = None


@dataclass(frozen=True)
class ReleasePlan:
    """What a release would store. The evaluation and its answers are unsaved."""

    evaluation: Evaluation
    subject: SubjectSpec
    answers: list[Answer]


def _unsaved(item: Item, check: CheckSpec, verdict: str = "") -> Answer:
    return Answer(
        item=item, value=check.answer, verdict=verdict, **check.model_dump(exclude={"item", "answer"})
    )


def new_answers(release: Release) -> dict[str, Answer]:
    """By item id, the unsaved answers that the checks and the report give."""
    items, answers = item_directory(release.version), dict[str, Answer]()
    for check in release.checks:
        item = items.find(check.item)
        if item.key in answers:
            raise Refused(_("“%(item)s” is answered twice.") % {"item": item.title})
        refuse_stray_na(item, check.answer)
        answers[item.key] = _unsaved(item, check)
    if report := release.report:
        report.require_subject(release.source.agent.slug, release.subject.product_version, release.version)
        verdicts = report.verdicts(release.version.trials)
        for key, check in report.checks(release.version).items():
            if key in answers and answers[key].value != check.answer:
                raise Refused(
                    _(
                        "The lab report gives another answer to “%(item)s”. Leave that item to the report. "
                        "To go against its trial, make a draft and rule on the item there."
                    )
                    % {"item": items.find(key).title}
                )
            answers[key] = _unsaved(items.find(key), check, verdicts[key])
    return answers


def _subject(release: Release, answers: Sequence[Answer]) -> SubjectSpec:
    source, given = release.source, release.subject
    fields = given.model_dump(include=set(SubjectSpec.model_fields))
    fields |= {name: getattr(given, name) or getattr(source, name) for name in ("front_end", "language")}
    if release.report:
        report = release.report.report
        fields |= {"product_version": report.version, "released": report.package.released or given.released}
    if not fields["product_version"]:
        raise Refused(_("Name the product version, or attach its lab report."))
    if fields["product_version"] == source.product_version:
        # With no date, an old version would look as new as this evaluation.
        fields["released"] = fields["released"] or source.released
    if keeps_model_label(source, answers):
        fields["provenance"] = MODEL_LABELLED
    return SubjectSpec.checked(fields)


def _repeats_its_source(release: Release, subject: SubjectSpec) -> bool:
    source, report = release.source, release.report
    if release.checks or (report and not source.reports.filter(hash=report.hash).exists()):
        return False
    return (release.version, subject.product_version) == (source.version, source.product_version)


def _refuse_overruling(old: Answer, new: Answer, product_version: str) -> None:
    """Or a release could go against the trial of that very version, and show no sign of it."""
    is_overruled = old.basis != "read" and not new.verdict and new.value != old.value
    if is_overruled and (old.checked_in or old.evaluation).product_version == product_version:
        raise Refused(
            _(
                "“%(item)s” was tried on this very version, with another result. "
                "Attach a new lab report, or publish a correction."
            )
            % {"item": new.item.title}
        )


def plan_release(release: Release) -> ReleasePlan:
    """Works out a release without storing it. It refuses what starting the release would refuse."""
    if not NOW.not_withdrawn().filter(pk=release.source.pk).exists():
        raise Refused(_("A release starts from an evaluation that is published, and not withdrawn."))
    source, earlier, new = Source(release.source), answers_by_key(release.source.pk), new_answers(release)
    answers, missing = [], []
    for item in release.version.item_set.all():
        if item.key in new:
            answers.append(new[item.key])
        elif obstacle := source.obstacle(earlier.get(item.key), item):
            missing.append(f"• {item.title}: {obstacle}")
        else:
            answers.append(source.carry(earlier[item.key], item))
    if missing:
        raise Refused("\n".join([_("These cannot be carried over, and need an answer:"), *missing]))

    subject, agent = _subject(release, answers), release.source.agent
    evaluation = Evaluation(
        agent=agent, version=release.version, date=release.date or today(), **subject.model_dump()
    )
    if _repeats_its_source(release, subject):
        raise Refused(_("Nothing is new: this is the same version, with no new report or answer."))
    for key, answer in new.items():
        if not source.obstacle(earlier.get(key), answer.item):
            _refuse_overruling(earlier[key], answer, subject.product_version)
    refuse_second_draft(agent, release.version, subject)
    require_sound_origins(evaluation, answers)
    return ReleasePlan(evaluation, subject, answers)


def _check_of(answer: Answer) -> CheckSpec:
    said = {name: getattr(answer, name) for name in (*Details.model_fields, "first_answers")}
    return CheckSpec.checked({"item": answer.item.key, "answer": answer.value, **said})


@action()
def start_release(*, actor: Actor, release: Release) -> Evaluation:
    """Makes a draft with every answer settled. Only the new answers get entries of their own."""
    actor.require_editor()
    plan = plan_release(release)
    evaluation = start_evaluation(
        actor=actor,
        agent=release.source.agent,
        version=release.version,
        subject=plan.subject,
        date=release.date,
    )
    tried = store_report(actor, evaluation, release.report) if release.report else {}
    read = [answer for answer in plan.answers if not (answer.is_carried or answer.verdict)]
    for answer, entry in zip(read, seal_checks(actor, evaluation, list(map(_check_of, read))), strict=True):
        answer.entry = entry
    for answer in plan.answers:
        answer.evaluation = evaluation
        if answer.verdict:
            answer.entry_id = tried[answer.item_id].entry_id
    settle_answers(evaluation, plan.answers)
    return evaluation
