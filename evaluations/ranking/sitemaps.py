"""The pages that search engines should list. Each language's prefix serves its own copy."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from evaluations.outcomes.streams.rates import latest_batches
from evaluations.ranking.trials.results import results_of, tried_evaluations
from evaluations.standings import ranking
from evaluations.viewpoint import NOW
from methodology.models import Axis, Item
from methodology.versions import published_versions

FIXED_PAGES = ("home", "compare", "methodology", "corrections", "ledger", "selfcheck", "planner", "about")


def _lab_pages() -> list[tuple[str, ...]]:
    """The lab's own page, and each trial that gave a ranked agent a verdict."""
    if not tried_evaluations().exists():
        return []
    current = ranking()
    results, trials = results_of(current, NOW), current.version.trials if current.version else {}
    return [
        ("lab",),
        *(
            ("trial", standing.slug, trial)
            for standing in current.ranked
            for item, trial in trials.items()
            if results.verdict(standing.evaluation_id, item)
        ),
    ]


class ReadersSitemap(Sitemap[tuple[str, ...]]):
    def items(self) -> list[tuple[str, ...]]:
        """Each page, as its URL's name and arguments."""
        versions = published_versions()
        keys = {
            "agent": NOW.evaluations().values_list("agent__slug", flat=True),
            "agent_outcomes": latest_batches(NOW).values_list("stream__agent__slug", flat=True),
            "axis": Axis.objects.filter(version__in=versions).values_list("key", flat=True),
            "item": Item.objects.filter(version__in=versions).values_list("key", flat=True),
            "methodology_version": versions.values_list("label", flat=True),
        }
        pages: list[tuple[str, ...]] = [(name,) for name in FIXED_PAGES]
        pages += [(name, key) for name, found in keys.items() for key in sorted(set(found))]
        return pages + _lab_pages()

    def location(self, item: tuple[str, ...]) -> str:
        return reverse(item[0], args=item[1:])
