"""Bring each message catalogue into step with the source, and compile it. GNU gettext is not needed."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
PACKAGES = ["trustindex", "ledger", "desk", "methodology", "evaluations", "selfcheck"]
CATALOGUES = sorted(ROOT.glob("trustindex/locale/*/LC_MESSAGES/django.po"))
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}


class UndatedCatalog(Catalog):
    """Has only the headers that gettext reads, so the same messages always give the same bytes."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        needed = {"Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding"}
        return [(name, value) for name, value in super().mime_headers if name in needed]


def sources() -> Iterator[tuple[Path, str]]:
    """Each file that can mark a string, as Python."""
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "migrations" not in path.parts:
                yield path, path.read_text("utf-8")
    for path in sorted((ROOT / "templates").rglob("*.*")):
        # A template's indentation is not valid Python.
        yield path, "\n".join(line.strip() for line in templatize(path.read_text("utf-8")).split("\n"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def merged(old: Catalog) -> Catalog:
    """The strings that are marked today, each with its translation in `old` if it has one."""
    new = UndatedCatalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    for path, source in sources():
        for _, text, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            message = new.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
            known = old.get(text, context)
            if known and known.id == message.id:
                message.string, message.user_comments = known.string, known.user_comments
                message.flags |= known.flags & {"fuzzy"}
            elif message.pluralizable:
                message.string = ("",) * new.num_plurals
    return new


def translations(message: Message) -> list[str]:
    return list(message.string or [""]) if message.pluralizable else [str(message.string or "")]


def unfinished(catalog: Catalog) -> list[Message]:
    return [
        message for message in catalog if message.id and (message.fuzzy or not all(translations(message)))
    ]


def compiled(catalog: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def main() -> None:
    for path in CATALOGUES:
        catalog = merged(read(path))
        with path.open("wb") as file:
            write_po(file, catalog, width=0, no_location=True)
        path.with_suffix(".mo").write_bytes(compiled(catalog))
        missing = unfinished(catalog)
        print(f"{path.relative_to(ROOT)}: {len(missing)} of {len(catalog)} messages to translate")
        for message in missing:
            print(f"  {message.locations[0][0]}: {message.id!r}")


if __name__ == "__main__":
    main()
