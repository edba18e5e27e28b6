"""Atom feeds. Each item is one ledger entry, in the words that the ledger's own pages use."""

import datetime
import html
import uuid
from collections.abc import Iterator, Sequence
from functools import cache

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join, strip_tags
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evaluations.audit.descriptions.sentences import describe
from evaluations.models import Agent, AgentName, Answer, Evaluation, Score, Withdrawal
from evaluations.publishing.entries import CORRECTION_PUBLISHED, EVALUATION_PUBLISHED, EVALUATION_WITHDRAWN
from evaluations.ranking.behaviours import behaviour_changes
from evaluations.ranking.reuse.badges import xml_text
from evaluations.ranking.templatetags.answers import answer_words
from evaluations.viewpoint import NOW
from ledger.models import Entry
from methodology.checklist import checklist_of
from methodology.profile import current_profile
from methodology.templatetags.methodology import score

LENGTH = 50


class _SteadyFeed(Atom1Feed):
    def latest_post_date(self) -> datetime.datetime:
        """Django dates an empty feed now, so that it would differ each time that it is made."""
        return super().latest_post_date() if self.items else datetime.datetime.fromtimestamp(0, datetime.UTC)


MEND_CATEGORY = "mend"


def _words(answer: Answer) -> str:
    return answer_words(answer.value, answer.any_verdict)


def _releases(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """Of each publication: the behaviours that changed, and the answers that were carried over."""
    tried = Evaluation.objects.filter(entry__in=entries).exclude(report=None)
    changes = behaviour_changes(set(tried.values_list("agent", flat=True)), NOW)
    for entry in (each for each in entries if each.kind == EVALUATION_PUBLISHED.kind):
        for change in changes.get(entry.facts["evaluation"], ()):
            old, new = (
                f"{_words(each)} ({each.evaluation.product_version})"
                for each in (change.before, change.after)
            )
            yield entry.seq, _("Behaviour changed") + f" · {change.title}: {old} → {new}"
        for group in entry.facts.get("carried", ()):
            said = _("Answers carried over, last checked on %(date)s: %(count)d")
            yield entry.seq, said % {"date": group["date"], "count": len(group["checks"])}


def _details(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """The details to show in the feed itself, by entry number."""
    changed = Answer.objects.filter(entry__in=entries, correction__isnull=False)
    checklist_for = cache(checklist_of)
    for answer in changed.select_related("item__version", "replaces").order_by(*Answer.CHECKLIST_ORDER):
        assert answer.replaces is not None
        title = checklist_for(answer.item.version).items[answer.item.key].title
        if answer.value == answer.replaces.value:
            yield answer.entry_id, f"{title}: " + _("The answer stands; what is said of it has changed.")
        else:
            yield answer.entry_id, f"{title}: {_words(answer.replaces)} → {_words(answer)}"
    yield from _releases(entries)
    for new in Score.objects.filter(entry__in=entries).select_related(
        "previous", "correction", "evaluation__entry"
    ):
        if new.evaluation.product_version:
            yield new.entry_id, f"{_('Version')}: {new.evaluation.product_version}"
        if not (new.previous and new.previous.marks == new.marks):
            move = " → ".join(score(each.overall) for each in (new.previous, new) if each)
            yield new.entry_id, _("Overall score: %(score)s") % {"score": move}
        if new.correction:
            yield new.entry_id, new.correction.reason
        if new.evaluation.model_labelled:
            yield (
                new.entry_id,
                _("Partly model-labelled") if new.evaluation.has_trials else _("Model-labelled"),
            )
    yield from Withdrawal.objects.filter(entry__in=entries).values_list("entry", "reason")


def _feed(request: HttpRequest, title: str, page: str, entries: QuerySet[Entry]) -> HttpResponse:
    name = xml_text(current_profile().name)
    feed = _SteadyFeed(
        title=f"{xml_text(title)} · {name}",
        link=request.build_absolute_uri(page),
        description="",
        feed_url=request.build_absolute_uri(request.path),
        feed_guid=request.build_absolute_uri(request.path),
        author_name=name,
        language=get_language(),
    )
    newest = list(entries.order_by("-seq")[:LENGTH])
    details = list(_details(newest))
    for described in describe(newest):
        entry = described.entry
        paragraphs = ((xml_text(text),) for seq, text in details if seq == entry.seq and text)
        feed.add_item(
            title=xml_text(html.unescape(strip_tags(described.sentence))),
            link=request.build_absolute_uri(entry.get_absolute_url()),
            description=format_html_join("", "<p>{}</p>", paragraphs),
            # The id comes from the leaf's hash, so it stays the same if the site moves.
            unique_id=uuid.UUID(bytes=bytes(entry.hashes)[:16], version=4).urn,
            pubdate=entry.at,
            updateddate=entry.at,
            categories=[entry.kind, *([MEND_CATEGORY] if described.is_mend else [])],
        )
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)


@require_safe
def corrections_feed(request: HttpRequest) -> HttpResponse:
    entries = Entry.objects.filter(kind__in=[CORRECTION_PUBLISHED.kind, EVALUATION_WITHDRAWN.kind])
    return _feed(request, _("Corrections"), reverse("corrections"), entries)


@require_safe
def changes_feed(request: HttpRequest) -> HttpResponse:
    """A feed of all changes. Sealed entries are left out, since their evaluation has its own item."""
    return _feed(request, _("All changes"), reverse("ledger"), Entry.objects.filter(seal=""))


@require_safe
def agent_feed(request: HttpRequest, slug: str) -> HttpResponse:
    agent = get_object_or_404(Agent, slug=slug)
    entries = Entry.objects.filter(
        Q(seq__in=Score.objects.filter(evaluation__agent=agent).values("entry"))
        | Q(seq__in=Withdrawal.objects.filter(evaluation__agent=agent).values("entry"))
        | Q(seq__in=AgentName.objects.filter(agent=agent).values("entry"))
    )
    return _feed(request, agent.name, agent.get_absolute_url(), entries)
