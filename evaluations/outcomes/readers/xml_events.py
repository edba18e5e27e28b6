"""Parses an XML file piece by piece."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, iterparse

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.source import Source

BAD_XML = gettext_noop("%(file)s is not well-formed XML: %(cause)s.")
ENTITIES = gettext_noop(
    "%(file)s declares XML entities, which are refused because they can expand without limit."
)


class _Blocks:
    """The source as a file to read. Its first blank lines are dropped, as XML allows none."""

    def __init__(self, source: Source) -> None:
        self._blocks, self._has_begun = filter(None, source.blocks()), False

    def read(self, _size: int = -1) -> bytes:
        block = next(self._blocks, b"")
        if not self._has_begun:
            block, self._has_begun = block.lstrip(), True
        return block


def events(source: Source) -> Iterator[tuple[str, Element]]:
    """The starts and ends of elements, and the comments. A named encoding overrides the declared one."""
    source.check_size()
    parser = DefusedXMLParser(target=TreeBuilder(), encoding=None if source.is_utf8 else "utf-8")
    try:
        yield from iterparse(_Blocks(source), events=("start", "end", "comment"), parser=parser)
    except DefusedXmlException as error:
        raise BadInput(ENTITIES, file=source.name) from error
    except (ParseError, LookupError, ValueError) as error:
        if "multi-byte" in str(error):
            raise source.wrong_encoding() from error
        raise BadInput(BAD_XML, file=source.name, cause=str(error)) from error
