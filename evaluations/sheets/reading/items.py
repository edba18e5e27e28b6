"""The items that a score file must answer, and the names by which it may call them."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from evaluations.causes import gettext_noop as _
from evaluations.sheets.reading.files import File
from evaluations.sheets.reading.grid import Grid, filled
from evaluations.sheets.reading.problems import Findings, Place, unreadable
from evaluations.sheets.reading.tables import read_table
from ledger.errors import Refused
from methodology.names import Directory, comparable
from methodology.rules import items_allowing_na
from methodology.scoring import NOT_APPLICABLE
from methodology.specs import MAX_TITLE_LENGTH, ItemSpec, VersionSpec

Thing = TypeVar("Thing")
_LONGEST_NAME = 2 * MAX_TITLE_LENGTH
# A word processor curls them as one types.
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def sole_match(directory: Directory[Thing], name: str) -> Thing | None:
    try:
        return directory.get(name)
    except Refused:
        return None


class Items:
    def __init__(self, version: VersionSpec, translated: Mapping[str, Iterable[str]]) -> None:
        """`translated` has the items' titles in other languages, by id."""
        self.version = version
        self.by_id = {item.id: item for axis in version.axes for item in axis.items}
        self.axes = Directory("axis", ((axis.id, [axis.title], axis) for axis in version.axes))
        names = {id_: [item.title, *translated.get(id_, ())] for id_, item in self.by_id.items()}
        self._directory = Directory(
            "item",
            (
                (id_, [name.translate(_STRAIGHT_QUOTES) for name in names[id_]], item)
                for id_, item in self.by_id.items()
            ),
        )
        self._mapped: dict[str, ItemSpec] = {}
        self._found: dict[str, ItemSpec | None] = {}
        self._allowing_na = items_allowing_na({id_: i.not_applicable_when for id_, i in self.by_id.items()})

    def map(self, name: str, item: ItemSpec) -> None:
        self._mapped[comparable(name)] = item
        self._found.clear()

    def get(self, name: str) -> ItemSpec | None:
        if not 0 < len(name) <= _LONGEST_NAME:
            return None
        if name not in self._found:
            mapped = self._mapped.get(comparable(name))
            self._found[name] = mapped or sole_match(self._directory, name.translate(_STRAIGHT_QUOTES))
        return self._found[name]

    def find(self, name: str, place: Place, findings: Findings, *, mappable: bool = True) -> ItemSpec | None:
        if item := self.get(name):
            return item
        nearest = self._directory.nearest(name)
        if mappable:
            findings.unmatched[name] = nearest
        alike = [item.id for item in self.by_id.values() if comparable(item.title) == comparable(name)]
        if alike:
            message = _("“%(name)s” fits more than one item; give one of these ids: %(ids)s")
        elif nearest:
            message = _("no item is called “%(name)s”; nearest: %(nearest)s")
        else:
            message = _("no item is called “%(name)s”")
        titles = ", ".join(f"“{title}”" for _id, title in nearest)
        findings.problem(place, message, name=name, nearest=titles, ids=", ".join(alike))
        return None

    def check_answer(self, item: ItemSpec, answer: str, place: Place, findings: Findings) -> None:
        if answer == NOT_APPLICABLE and item.id not in self._allowing_na:
            findings.problem(place, _("“%(item)s” does not allow N/A"), item=item.title)

    def check_complete(self, answered: Iterable[str], place: Place, findings: Findings) -> None:
        ids = set(answered)
        if missing := [f"“{item.title}”" for item in self.by_id.values() if item.id not in ids]:
            findings.problem(
                place,
                _("items of methodology %(label)s with no answer (%(count)s): %(items)s"),
                label=self.version.version,
                count=len(missing),
                items=", ".join(missing),
            )


def _map_header(grid: Grid) -> tuple[int, int, int] | None:
    for at, row in enumerate(grid.rows):
        headings = [comparable(cell.text) for cell in row]
        for name, item in (("name", "item"), ("이름", "항목")):
            if name in headings and item in headings:
                return at, headings.index(name), headings.index(item)
    return None


def read_name_map(file: File, items: Items, findings: Findings) -> None:
    """Adds to `items` the names in a sheet with the columns `name` and `item`."""
    grid = read_table(file, lambda grid: bool(_map_header(grid)), findings)
    header = _map_header(grid)
    if header is None:
        raise unreadable(grid.place, _("a map needs a header with the columns name and item"))
    start, name_column, item_column = header
    pairs: dict[str, ItemSpec] = {}
    for row in grid.rows[start + 1 :]:
        name, target = row[name_column], row[item_column]
        if len(filled([name, target])) == 1:
            blank = target if name.text else name
            findings.problem(grid.at(blank), _("a map’s row needs both a name and an item"))
        elif name.text:
            item = items.find(target.name, grid.at(target), findings, mappable=False)
            if item and pairs.setdefault(comparable(name.text), item) != item:
                findings.problem(grid.at(name), _("“%(name)s” is mapped to two items"), name=name.name)
    # Only now, so that a map can swap two names.
    for plain_name, item in pairs.items():
        items.map(plain_name, item)
