"""Agents that are due to be graded again, unless the editors have stopped following them."""

from collections.abc import Iterator

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from evaluations.drafts import drafts
from evaluations.grading.inheriting import standing_evaluations
from evaluations.grading.progress import left_behind
from evaluations.inbox.models import Unfollowed
from evaluations.inbox.rows import Waiting, link, start_of
from evaluations.models import Agent, Evaluation
from ledger.actors import Actor
from ledger.writing import action
from methodology.profile import current_profile, today
from methodology.versions import published_versions


@action()
def set_following(*, actor: Actor, agent: Agent, follow: bool) -> None:
    """Nothing public changes, so no entry is written."""
    actor.require_editor()
    if follow:
        Unfollowed.objects.filter(agent=agent).delete()
    else:
        Unfollowed.objects.get_or_create(agent=agent)


def agents_out_of_date() -> Iterator[Waiting]:
    """The age runs from the graded version's release or, if that is not stated, from the evaluation."""
    profile, now = current_profile(), today()
    idle = Agent.objects.filter(unfollowed=None).exclude(pk__in=drafts().values("agent"))
    latest = standing_evaluations().filter(agent=OuterRef("pk")).values("pk")[:1]
    evaluations = Evaluation.objects.filter(pk__in=idle.annotate(latest=Subquery(latest)).values("latest"))
    for evaluation in evaluations.select_related("agent").order_by("agent__name"):
        date = evaluation.released or evaluation.date
        if date and profile.fresh_until(date) < now:
            detail = (
                _("This version came out on %(date)s.") if evaluation.released else _("Graded on %(date)s.")
            )
            yield Waiting(
                f"old {evaluation.pk}",
                start_of(profile.fresh_until(date)),
                _("Out of date"),
                str(evaluation),
                link(_("Grade a new release"), "start_release", evaluation.agent.slug),
                page=reverse("desk_agent", args=[evaluation.agent_id]),
                detail=detail % {"date": date_format(date)},
                dismiss=link(_("Stop following"), "desk_unfollow", evaluation.agent_id),
            )


def agents_left_behind() -> Iterator[Waiting]:
    newest = published_versions().select_related("entry").last()
    if newest and newest.entry and (count := left_behind(newest).filter(unfollowed=None).count()):
        title = ngettext(
            "%(count)s agent has not been graded under methodology %(label)s.",
            "%(count)s agents have not been graded under methodology %(label)s.",
            count,
        )
        yield Waiting(
            f"methodology {newest.pk}",
            newest.entry.at,
            _("New methodology"),
            title % {"count": count, "label": newest.label},
            link(_("Carry their answers forward"), "desk_carry_forward"),
        )
