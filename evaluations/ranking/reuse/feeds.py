"""Atom feeds. Each item is one ledger entry, in the words that the ledger's own pages use."""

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
from evaluations.models import Agent, AgentName, Answer, Score, Withdrawal
from evaluations.publishing.entries import CORRECTION_PUBLISHED, EVALUATION_WITHDRAWN
from evaluations.ranking.reuse.badges import xml_text
from evaluations.ranking.templatetags.answers import answer_words
from ledger.models import Entry
from methodology.checklist import checklist_of
from methodology.profile import current_profile
from methodology.templatetags.methodology import score

LENGTH = 50


def _details(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """The details to show in the feed itself, by entry number."""
    changed = Answer.objects.filter(entry__in=entries, correction__isnull=False)
    checklist_for = cache(checklist_of)
    for answer in changed.select_related("item__version", "replaces").order_by(*Answer.CHECKLIST_ORDER):
        assert answer.replaces is not None
        title = checklist_for(answer.item.version).items[answer.item.key].title
        yield (
            answer.entry_id,
            f"{title}: {answer_words(answer.replaces.value, answer.replaces.verdict)} → "
            f"{answer_words(answer.value, answer.verdict)}",
        )
    for new in Score.objects.filter(entry__in=entries).select_related("previous", "correction", "evaluation"):
        move = " → ".join(score(each.overall) for each in (new.previous, new) if each)
        yield new.entry_id, _("Overall score: %(score)s") % {"score": move}
        if new.correction:
            yield new.entry_id, new.correction.reason
        if new.evaluation.model_labelled:
            yield (
                new.entry_id,
                _("Partly model-labelled") if new.evaluation.report_id else _("Model-labelled"),
            )
    yield from Withdrawal.objects.filter(entry__in=entries).values_list("entry", "reason")


def _feed(request: HttpRequest, title: str, page: str, entries: QuerySet[Entry]) -> HttpResponse:
    name = xml_text(current_profile().name)
    feed = Atom1Feed(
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
            categories=[entry.kind],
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
