"""Which addresses of the live site have a file, and what each file's path is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qsl

from django.conf import settings
from django.urls import Resolver404, resolve

from evaluations.audit.descriptions.listing import EVERYTHING, PAGE_SIZE
from evaluations.standings import ranking
from evaluations.viewpoint import NOW
from ledger.reading import log_size
from methodology.names import is_id
from methodology.profile import current_profile
from trustindex.localisation import split_language

RANKING, LIST = ("methodology",), ("methodology", "page")
# The routes that are exported in each language, with the parameters that give another file.
# A link loses any other parameter.
TRANSLATED: Mapping[str, tuple[str, ...]] = {
    "home": LIST,
    "axis": LIST,
    "item": LIST,
    "lab": LIST,
    "agent": RANKING,
    "trial": RANKING,
    "evaluation": (),
    "evaluation_trial": (),
    "agent_outcomes": ("stream",),
    "corrections": ("page",),
    "methodology": (),
    "methodology_version": (),
    "methodology_changes": (),
    "ledger": ("kind", "before"),
    "ledger_entry": (),
    "selfcheck": (),
    "planner": (),
    "about": (),
    "embed": RANKING,
    "ranking_svg": RANKING,
    "ranking_png": RANKING,
    "agent_picture": RANKING,
    "agent_badge": (),
    "axis_badge": (),
    "agent_feed": (),
    "corrections_feed": (),
    "changes_feed": (),
    "sitemap": (),
}
# These are the same in every language, and are exported once.
UNTRANSLATED: Mapping[str, tuple[str, ...]] = {
    "scores_csv": RANKING,
    "answers_csv": RANKING,
    "stream_lines": (),
    "ledger_leaf": (),
    "ledger_body": (),
    "robots": (),
}
LOG = "/log/"


@dataclass(frozen=True)
class Address:
    # With the language's prefix, unless that is the index's own. Not percent-encoded.
    path: str
    parameters: tuple[tuple[str, str], ...] = ()

    @property
    def parts(self) -> list[str]:
        """Its folders and then its file, which is empty for a page. Each parameter becomes a folder."""
        *folders, file = self.path[1:].split("/")
        return [*folders, *(f"{name}-{value}" for name, value in self.parameters), file]


class Addresses:
    def __init__(self) -> None:
        self._language, self._size, version = current_profile().language, log_size(), ranking().version
        self._defaults = {("page", "1"), ("methodology", version.label if version else "")}
        self._labels = set(NOW.versions().values_list("label", flat=True))
        self.find = cache(self._find)

    def _find(self, path: str, query: str = "") -> Address | None:
        """The one address that stands for this path and query. None if it needs a server."""
        if not all(is_id(part.removesuffix(".jsonl")) for part in path.strip("/").split("/") if path != "/"):
            return None
        language, rest = split_language(path)
        if rest.startswith((settings.STATIC_URL, LOG)):
            return Address(rest)
        try:
            match = resolve(rest)
        except Resolver404:
            return None
        route = match.view_name
        if route == "trial" and self._counts_the_same(match.kwargs["slug"], query):
            query = ""
        if route in UNTRANSLATED:
            return Address(rest, self._kept(UNTRANSLATED[route], query))
        if route in TRANSLATED:
            prefix = f"/{language}" if language and language != self._language else ""
            return Address(prefix + rest, self._kept(TRANSLATED[route], query))
        return None

    def _counts_the_same(self, slug: str, query: str) -> bool:
        """Whether the query's methodology leaves the agent's evaluation, and so its trials, as they are."""
        label = dict(parse_qsl(query)).get("methodology")
        if label not in self._labels:
            return True
        then, now = ranking(NOW, label).find(slug), ranking(NOW, None).find(slug)
        return bool(then and now and then.evaluation_id == now.evaluation_id)

    def _kept(self, names: tuple[str, ...], query: str) -> tuple[tuple[str, str], ...]:
        asked = {name: value for name, value in parse_qsl(query) if is_id(value)}
        if asked.get("before", "").isdecimal():
            before = int(asked["before"])
            if asked.get("kind") == EVERYTHING:
                # Each entry links to its place in this list. So that they share pages, round up.
                asked["before"] = str(before + -before % PAGE_SIZE)
            elif before >= self._size:
                del asked["before"]
        given = ((name, asked[name]) for name in names if name in asked)
        return tuple(pair for pair in given if pair not in self._defaults)
