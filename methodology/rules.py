"""When an item allows N/A, and which id it may have. `verify` checks both with code of its own."""

from collections.abc import Collection, Iterable, Mapping

from methodology.names import comparable, unused_slug


def items_allowing_na(conditions: Mapping[str, str]) -> frozenset[str]:
    """The ids of the items that say when N/A applies, or of all items if none says.

    `conditions` has the "not applicable when" of each item of one version, by id.
    """
    return frozenset([id_ for id_, condition in conditions.items() if condition] or conditions)


class EarlierIds:
    """The ids that earlier versions gave to their items, or to their axes."""

    def __init__(self, versions: Iterable[Mapping[str, str]]) -> None:
        """Takes each version's titles by id, with the oldest version first."""
        titles = list(versions)
        last_titles = {id_: title for version in titles for id_, title in version.items()}
        self.used = set(last_titles)
        self.retired = {id_: title for id_, title in last_titles.items() if id_ not in titles[-1]}
        self._by_title = {
            comparable(title): id_
            for version in titles
            for id_, title in reversed(list(version.items()))
            if not self.is_reused(id_, title)
        }

    def is_reused(self, id_: str, title: str) -> bool:
        """Whether a retired id would return under another title than its last, which is not allowed."""
        return comparable(self.retired.get(id_, title)) != comparable(title)

    def id_for(self, title: str, taken: Collection[str]) -> str:
        """The id that this title had before, if it may have it again. Otherwise, one never used."""
        id_ = self._by_title.get(comparable(title))
        return id_ if id_ and id_ not in taken else unused_slug(title, self.used.union(taken))
