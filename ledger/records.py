"""How an app declares the kinds of entry that it writes: one `Record` for each, in its `entries.py`.

Writing, wording, redaction, export, the self-audit and the manual's table all read these declarations.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from django.apps import apps
from django.db.models import F, Model, Q, QuerySet, Subquery
from django.utils.module_loading import module_has_submodule
from django_stubs_ext import StrOrPromise

from ledger.actors import Actor
from ledger.formats.leaves import TIME_FORMAT
from ledger.writing import Event, append

Row = TypeVar("Row", bound=Model)
Body = Mapping[str, Any]
# From each key of an entry to the column that stores its value, such as `agent__slug`.
Columns = Mapping[str, str]
# In place of a column: the action gives this key's value.
GIVEN = ""


def columns(*same_names: str, **others: str) -> dict[str, str]:
    return {name: name for name in same_names} | others


@dataclass(frozen=True)
class Holding:
    """A model's copy of part of a body. The self-audit compares the two, and a redaction blanks both."""

    model: type[Model]
    # The columns that hold prose, each named like its key.
    fields: tuple[str, ...]
    # The number of a row's entry. It is null while the row is a private draft.
    link: F | Subquery = field(default_factory=lambda: F("entry"))
    # Picks the row's own part of the body.
    part: Callable[[Any, Body], Body] = lambda row, body: body
    # What a redaction leaves in a column, where that is not the column's default.
    stand_ins: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    related: tuple[str, ...] = ()
    # Rows that their author is still editing. They are private, and may differ from the body.
    edited: Q | None = None
    # As in `Record`.
    codes: Columns = field(default_factory=dict)
    older: Body = field(default_factory=dict)

    def rows(self) -> QuerySet[Any]:
        codes = {f"code_{key}": F(column) for key, column in self.codes.items()}
        rows: QuerySet[Any] = QuerySet(self.model).annotate(held_by=self.link, **codes)
        return rows.select_related(*self.related) if self.related else rows

    def erased(self, row: Model) -> dict[str, Any]:
        blank = self.model()
        return {
            name: self.stand_ins[name](row) if name in self.stand_ins else getattr(blank, name)
            for name in self.fields
        }


@dataclass(frozen=True, kw_only=True)
class Attachment:
    """A file that belongs to an entry. It is served under `/log/`, exported, and redacted with the entry."""

    # Such as `outcomes/{seq}.jsonl`.
    path: str
    route: str
    content_type: str
    download_label: StrOrPromise
    # Tells an editor what a redaction would erase from the file.
    redaction_template: str
    # Both take the entry's number. `read` is a generator, and each of its pieces ends with a whole line.
    read: Callable[[int], Iterable[bytes]]
    erase: Callable[[int], None]
    # The file is withheld until this column of the record's row names an entry.
    published_by: str = "entry"
    # Another kind of entry, which erases part of the file.
    partly_erased_by: Record | None = None
    # A small JSON file, which the search for a text to redact reads too.
    is_searched: bool = False


@dataclass(frozen=True)
class Record:
    kind: str
    label: StrOrPromise
    # Each placeholder is the name of a fact.
    sentence: StrOrPromise
    # The entry is written from one row of this model.
    model: type[Model] = Model
    facts: Columns = field(default_factory=dict)
    _: KW_ONLY
    # The body's prose. A text is stored in the model's column of the same name, if there is one.
    texts: tuple[str, ...] = ()
    # The rest of the body: ids, answers and flags. Their columns keep their values after a redaction.
    codes: Columns = field(default_factory=dict)
    # For a key that an entry may lack, such as one that is newer than the entry: what its absence means.
    older: Body = field(default_factory=dict)
    # The column in which the row names its entry. Leave it empty if no row does.
    link: str = "entry"
    # Where several kinds share that column: which rows are of this kind.
    only: Mapping[str, object] = field(default_factory=dict)
    stand_ins: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    # Other rows that copy from the body.
    copies: list[Holding] = field(default_factory=list)
    # Each names a fact. A sealed body is withheld until an entry with the same value of that fact opens it.
    sealed: str = ""
    opens: str = ""
    attachment: Attachment | None = None
    # For a fact in the sentence that has its own page: that page's address, given all the facts.
    pages: Mapping[str, Callable[[Body], str]] = field(default_factory=dict)

    def event(self, row: Model | None, facts: Body | None = None, /, **body: Any) -> Event:
        """Builds the entry. What is not given is read from the row. A fact that is None is left out."""
        stated = self.facts_of(row, facts)
        keys = columns(*self.texts, **self.codes)
        return Event(self.kind, stated, _values(row, keys, body), *self.seals(stated))

    def bare_event(self, row: Model) -> Event:
        """The entry with no body, for `Appender.append_alike`."""
        stated = self.facts_of(row)
        return Event(self.kind, stated, {}, *self.seals(stated))

    def save(self, actor: Actor, row: Row, facts: Body | None = None, /, **body: Any) -> Row:
        """Appends the entry, and saves the row with its link to it. For use inside an action."""
        setattr(row, self.link, append(actor, self.event(row, facts, **body)))
        row.save()
        return row

    def facts_of(self, row: Model | None, given: Body | None = None) -> dict[str, Any]:
        values = _values(row, self.facts, given or {})
        return {key: value for key, value in values.items() if value is not None}

    def seals(self, facts: Body) -> list[str]:
        """The `seal` and the `opens` of an entry with these facts."""
        return [name and f"{name}:{facts[name]}" for name in (self.sealed, self.opens)]

    def holdings(self) -> Iterator[Holding]:
        if self.link:
            own = tuple(column.name for column in self.model._meta.fields if column.name in self.texts)
            codes, link = stored(self.codes), F(self.link)
            yield Holding(self.model, own, link, stand_ins=self.stand_ins, codes=codes, older=self.older)
        yield from self.copies

    def public_files(self, size: int) -> QuerySet[Any]:
        """The rows whose attached files are public when the log has this size."""
        assert self.attachment
        return QuerySet(self.model).filter(
            Q(entry__lt=size), Q((f"{self.attachment.published_by}__lt", size))
        )


def stored(keys: Columns) -> dict[str, str]:
    return {key: column for key, column in keys.items() if column != GIVEN}


def as_json(value: object) -> object:
    if isinstance(value, datetime.datetime):
        return value.strftime(TIME_FORMAT)
    return value.isoformat() if isinstance(value, datetime.date) else value


def _values(row: Any, keys: Columns, given: Body) -> dict[str, Any]:
    if faulty := (given.keys() - keys.keys()) | (keys.keys() - stored(keys).keys() - given.keys()):
        raise TypeError(f"These keys are either not declared or not given: {sorted(faulty)}")
    return {key: given[key] if key in given else _read(row, column) for key, column in keys.items()}


def _read(row: Any, column: str) -> object:
    *relations, name = column.split("__")
    for relation in relations:
        if (row := getattr(row, relation)) is None:
            return None
    return as_json(row.serializable_value(name))


@cache
def records() -> dict[str, Record]:
    """Every app's declarations by kind, from the lowest app up."""
    declaring = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "entries")]
    found = (each for app in declaring[::-1] for each in vars(import_module(f"{app.name}.entries")).values())
    return {each.kind: each for each in found if isinstance(each, Record)}


def attachments() -> list[tuple[Record, Attachment]]:
    return [(record, record.attachment) for record in records().values() if record.attachment]


def attachment_of(kind: str) -> Attachment | None:
    return records()[kind].attachment if kind in records() else None


def attached_files(size: int) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The path and the content of each file that is public when the log has this size."""
    for record, attachment in attachments():
        for seq in record.public_files(size).values_list("entry", flat=True):
            yield attachment.path.format(seq=seq), attachment.read(seq)
