"""Previewing settled drafts, and publishing them together."""

import re

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from desk.fingerprints import Fact, Fingerprint
from desk.forms import refusal_told
from desk.pages import desk_page, done
from desk.rights import actor_of
from evaluations.models import Answer, Evaluation
from evaluations.publishing.actions import publish_evaluation
from evaluations.publishing.inheritance import open_flags
from evaluations.publishing.moved import releases_among
from evaluations.publishing.preview import Preview, preview_of, settled_drafts
from ledger.errors import Refused
from ledger.writing import action
from methodology.templatetags.methodology import score


def ranking_facts(preview: Preview) -> list[Fact]:
    front_page = Fact(_("The front page’s methodology afterwards"), preview.version.label, preview.leaves)
    moves = [
        Fact(
            _("The rank of %(agent)s") % {"agent": move.name},
            move.after.rank if move.after else _("Unranked"),
        )
        for move in preview.moves
    ]
    return [front_page, *moves]


def _fingerprint(preview: Preview) -> Fingerprint:
    answers = Answer.objects.filter(evaluation__in=[draft.evaluation_id for draft in preview.drafts])
    newest = dict(answers.order_by().values_list("evaluation").annotate(Max("pk")))
    drafts = [
        Fact(
            _("The draft of %(agent)s") % {"agent": draft.name},
            score(draft.overall),
            (newest[draft.evaluation_id], draft.date, draft.provenance),
        )
        for draft in preview.drafts
    ]
    return Fingerprint([*drafts, *ranking_facts(preview)])


def _unpublished(ids: set[int]) -> list[Evaluation]:
    waiting = ids - set(
        Evaluation.objects.filter(pk__in=ids, entry__isnull=False).values_list("pk", flat=True)
    )
    chosen = list(settled_drafts().filter(pk__in=waiting))
    if unready := waiting - {draft.pk for draft in chosen}:
        names = {each.pk: str(each) for each in Evaluation.objects.filter(pk__in=unready)}
        raise Refused(
            _("Only a draft whose answers are all settled can be published. Not ready: %(names)s.")
            % {"names": "; ".join(names.get(pk, str(pk)) for pk in sorted(unready))}
        )
    return chosen


@action()
def _publish_as_previewed(request: HttpRequest, ids: set[int]) -> None:
    """Publishes all the drafts or none. A second click waits for the lock, and finds nothing to do."""
    chosen = _unpublished(ids)
    if chosen:
        _fingerprint(preview_of(chosen)).require(request.POST.get("previewed", ""))
    for draft in chosen:
        publish_evaluation(actor=actor_of(request), evaluation=draft)


def publish(request: HttpRequest) -> HttpResponse:
    ids = {int(typed) for typed in re.findall(r"[0-9]{1,18}", ",".join(request.GET.getlist("evaluations")))}
    if not ids:
        return desk_page(request, "publishing/choose_drafts.html", _("Publish"), drafts=settled_drafts())
    if request.method == "POST":
        with refusal_told(request):
            _publish_as_previewed(request, ids)
            published = Evaluation.objects.filter(pk__in=ids).select_related("agent")
            return done(request, _("Published: %(names)s.") % {"names": "; ".join(map(str, published))})
        return redirect(request.get_full_path())

    chosen = []
    with refusal_told(request):
        if not (chosen := _unpublished(ids)):
            messages.info(request, _("Already published."))
    if not chosen:
        return redirect("desk_publish")
    preview = preview_of(chosen)
    return desk_page(
        request,
        "publishing/publish.html",
        _("Preview and publish"),
        under=Evaluation,
        preview=preview,
        previewed=str(_fingerprint(preview)),
        releases=releases_among(chosen),
        flags=[flag for flag in open_flags() if flag.heir.evaluation in chosen],
    )
