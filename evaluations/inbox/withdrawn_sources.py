"""Releases that still count, with answers from an evaluation that has since been withdrawn."""

from collections.abc import Iterator

from django.db.models import Count, Min, OuterRef, Subquery
from django.utils.translation import gettext as _

from evaluations.drafts import drafts
from evaluations.grading.inheriting import standing_evaluations
from evaluations.inbox.rows import Waiting, link
from evaluations.models import Evaluation, Withdrawal
from evaluations.viewpoint import NOW


def releases_to_check_again() -> Iterator[Waiting]:
    """Each goes once a later evaluation is begun, or the release is withdrawn too."""
    agents = Withdrawal.objects.exclude(evaluation__agent__in=drafts().values("agent"))
    latest = standing_evaluations().filter(agent=OuterRef("evaluation__agent")).values("pk")[:1]
    doubted = NOW.answers().filter(
        evaluation__in=agents.values(latest=Subquery(latest)), checked_in__withdrawal__isnull=False
    )
    counted = doubted.values_list("evaluation").annotate(
        Count("pk"), Min("checked_in__withdrawal__entry__at")
    )
    found = {release: (count, since) for release, count, since in counted}
    for release in Evaluation.objects.filter(pk__in=found).select_related("agent"):
        count, since = found[release.pk]
        yield Waiting(
            f"withdrawn source {release.pk}",
            since,
            _("Source withdrawn"),
            str(release),
            link(_("Check them again"), "start_release", release.agent.slug),
            page=release.get_absolute_url(),
            detail=_("Answers that were carried over from a withdrawn evaluation: %(count)s.")
            % {"count": count},
        )
