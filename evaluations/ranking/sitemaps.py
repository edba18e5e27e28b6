"""The pages that search engines should list. Each language's prefix serves its own copy."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from evaluations.outcomes.streams.rates import latest_batches
from evaluations.viewpoint import NOW
from methodology.models import Axis, Item
from methodology.versions import published_versions

FIXED_PAGES = ("home", "compare", "methodology", "corrections", "ledger", "selfcheck", "planner", "about")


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
        return pages + [(name, key) for name, found in keys.items() for key in sorted(set(found))]

    def location(self, item: tuple[str, ...]) -> str:
        return reverse(item[0], args=item[1:])
