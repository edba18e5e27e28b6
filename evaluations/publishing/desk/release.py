"""Grading a new release on one page: say what is new, see what moved, publish."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import posted, refusal_shown_on
from desk.pages import desk_page, done, locked_when_posted
from desk.rights import actor_of
from desk.unsent import too_late
from evaluations.drafts import drafts
from evaluations.grading.drafting import Draft
from evaluations.grading.inheriting import answers_by_key, last_evaluation
from evaluations.models import Agent, Answer, Evaluation
from evaluations.publishing.actions import publish_evaluation
from evaluations.publishing.carrying import Source
from evaluations.publishing.desk.publish import ranking_facts
from evaluations.publishing.desk.release_forms import ItemForm, ReleaseForm
from evaluations.publishing.inheritance import open_flags
from evaluations.publishing.moved import moved_since
from evaluations.publishing.preview import effect_on_ranking, unsaved_standing
from evaluations.publishing.releasing import Release, plan_release, start_release
from evaluations.standings import ranking
from ledger.writing import action
from methodology.models import Version
from methodology.versions import published_versions


def _item_forms(request: HttpRequest, last: Evaluation, version: Version) -> list[ItemForm]:
    source, earlier = Source(last), answers_by_key(last.pk)
    return [
        ItemForm(posted(request), item, earlier.get(item.key), source.obstacle(earlier.get(item.key), item))
        for item in version.item_set.select_related("axis")
    ]


def _fact(answer: Answer) -> Fact:
    said = Draft.of(answer).as_fact(answer.item.title)
    return said._replace(detail=(said.detail, answer.checked_on))


def _effect(new: Release) -> dict[str, Any]:
    plan = plan_release(new)
    preview = effect_on_ranking([unsaved_standing(plan.evaluation, plan.answers)])
    facts = [
        Fact(_("The last evaluation"), new.source, new.source.pk),
        Fact(_("What is graded"), plan.evaluation, (plan.subject, plan.evaluation.date)),
        Fact(
            _("Lab report"), new.report.report.version if new.report else "", new.report and new.report.hash
        ),
        *map(_fact, plan.answers),
        *ranking_facts(preview),
    ]
    return {
        "preview": preview,
        "moved": moved_since(new.source, plan.evaluation, plan.answers),
        "previewed": Fingerprint(facts),
    }


@action()
def _store(request: HttpRequest, new: Release) -> HttpResponse:
    evaluation = start_release(actor=actor_of(request), release=new)
    if "publish" in request.POST:
        publish_evaluation(actor=actor_of(request), evaluation=evaluation)
        return done(request, _("Published: %(names)s.") % {"names": evaluation})
    return done(request, _("The draft is saved."), "admin:evaluations_evaluation_change", evaluation.pk)


@locked_when_posted
def release(request: HttpRequest, slug: str) -> HttpResponse:
    """Stores nothing until the editor has seen the preview, and then only what it showed."""
    agent = get_object_or_404(Agent, slug=slug)
    if (last := last_evaluation(agent)) is None:
        messages.warning(
            request, _("%(agent)s has no published evaluation to start from.") % {"agent": agent}
        )
        return too_late(request) or redirect("desk_start")
    # Under a version that is older than the front page's, the release would not be ranked.
    versions = list(published_versions())
    versions = versions[versions.index(ranking().version or last.version) :]
    wanted = request.POST.get("methodology") or request.GET.get("methodology")
    version = next((each for each in versions if each.label == wanted), versions[0])

    initial = {"front_end": last.front_end, "provenance": last.provenance if last.model_labelled else ""}
    form = ReleaseForm(posted(request), request.FILES or None, initial=initial)
    items, effect = _item_forms(request, last, version), {}
    # Every form is checked, so that all problems show at once.
    invalid = [each for each in (form, *items) if not each.is_valid()]
    if not invalid:
        with refusal_shown_on(form):
            checks = [each.check for each in items if each.check]
            new = Release(last, version, form.subject(), checks, form.report)
            effect = _effect(new)
            if (seen := request.POST.get("publish", request.POST.get("draft"))) is not None:
                effect["previewed"].require(seen)
                return _store(request, new)
    return desk_page(
        request,
        "publishing/release.html",
        _("A new release of %(agent)s") % {"agent": agent},
        agent=agent,
        last=last,
        version=version,
        other_versions=[each for each in versions if each != version],
        drafts=drafts().filter(agent=agent),
        form=form,
        items=items,
        flags=[flag for flag in open_flags() if flag.heir.evaluation == last],
        **effect,
    )
