"""Drafts that cannot go on without an editor, and answers whose source was corrected."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Max
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from evaluations.drafts import drafts
from evaluations.grading.assigning import possible_graders
from evaluations.grading.models import Assignment
from evaluations.grading.progress import Stage, staged_evaluations
from evaluations.inbox.rows import Waiting, link
from evaluations.publishing.inheritance import open_flags
from ledger.models import Entry


def _page(evaluation_id: int) -> str:
    return reverse("admin:evaluations_evaluation_change", args=[evaluation_id])


def _next_step(draft: Any) -> dict[str, Any] | None:
    """None while the draft waits for a grader or the maker."""
    label = str(Stage(draft.stage).label)
    if draft.stage == Stage.UNASSIGNED:
        return {"kind": label, "step": link(_("Add a grader"), "desk_assign", draft.pk)}
    if draft.stage == Stage.RULING:
        return {"kind": label, "step": link(_("Rule on the disagreements"), "desk_disagreements", draft.pk)}
    if draft.stage == Stage.WITH_MAKER and draft.replied:
        return {
            "kind": _("The maker has replied"),
            "step": link(_("Read the reply"), "desk_answers", draft.pk),
        }
    if draft.stage == Stage.READY:
        step = link(_("Preview and publish"), "desk_publish", evaluations=draft.pk)
        detail = _("The maker has replied") if draft.replied else ""
        return {"kind": label, "step": step, "detail": detail, "ready_draft": draft.pk}
    return None


def drafts_for_an_editor() -> Iterator[Waiting]:
    staged = list(
        staged_evaluations().filter(pk__in=drafts()).annotate(began=F("started__at")).order_by("pk")
    )
    # Checks, rulings and replies are sealed, so the last sealed entry says when the work stopped.
    sealed = Entry.objects.filter(seal__in=[draft.seal for draft in staged])
    last_work = dict(sealed.order_by().values_list("seal").annotate(Max("at")))
    for draft in staged:
        if step := _next_step(draft):
            key, since = f"{draft.stage} {draft.pk}", last_work.get(draft.seal, draft.began)
            yield Waiting(key, since, title=str(draft), page=_page(draft.pk), draft=draft.pk, **step)


def graders_who_left() -> Iterator[Waiting]:
    seats = Assignment.objects.filter(submitted=False, evaluation__in=drafts())
    seats = seats.exclude(grader__in=possible_graders()).select_related("grader", "evaluation__agent")
    for seat in seats.annotate(began=F("evaluation__started__at")):
        yield Waiting(
            f"seat {seat.pk} of {seat.grader_id}",
            seat.began,
            _("The grader has left"),
            str(seat.evaluation),
            link(_("Reassign"), "desk_reassign", seat.pk),
            page=_page(seat.evaluation_id),
            detail=_("%(name)s can no longer grade.") % {"name": seat.grader.username},
            draft=seat.evaluation_id,
        )


def flagged_answers() -> Iterator[Waiting]:
    flags = open_flags()
    entries = Entry.objects.filter(seq__in={flag.corrected.entry_id for flag in flags})
    corrected_at = dict(entries.values_list("seq", "at"))
    for flag in flags:
        heir, source = flag.heir, flag.corrected
        assert source.correction
        assert source.evaluation.date
        if heir.evaluation.is_published:
            step = link(_("Correct it too"), "desk_correct", heir.evaluation_id, items=heir.item.key)
        else:
            step = link(_("Rule on it"), "desk_ruling", heir.evaluation_id, heir.item.key)
        detail = _("The evaluation of %(date)s now says “%(answer)s”, because: %(reason)s") % {
            "date": date_format(source.evaluation.date),
            "answer": source.get_value_display(),
            "reason": source.correction.reason,
        }
        yield Waiting(
            f"flag {heir.evaluation_id} {heir.item_id} {source.correction_id}",
            corrected_at[source.entry_id],
            _("Inherited answer"),
            str(heir.evaluation),
            step,
            item=heir.item,
            detail=detail,
            dismiss=link(_("It still holds"), "desk_let_stand", heir.pk, source.correction_id),
        )
