"""Parses a whole JSON document, in little more memory than the file's own size."""

import codecs
from contextlib import suppress
from typing import Any

import msgspec

from evaluations.causes import gettext_noop
from evaluations.outcomes.notices import BadInput
from evaluations.outcomes.readers.fields import parse_json
from evaluations.outcomes.readers.source import Source

LARGE_BYTES = 2**23
# Enough entries of a long list to recognise its format by.
PARSED_AT_ONCE = 50
TRANSCRIPTS = ("traj", "messages", "events", "attachments")

BAD_JSON = gettext_noop("%(file)s is not valid JSON, and may have been cut short: %(cause)s.")

_split = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw] | str).decode


def read_document(source: Source) -> Any:
    """The file's JSON. In a large file, most entries of a long list stay unparsed until `opened`."""
    source.check_size()
    if source.is_utf8 and source.path.stat().st_size > LARGE_BYTES:
        content = source.path.read_bytes()
        start = len(codecs.BOM_UTF8) * content.startswith(codecs.BOM_UTF8)
        # msgspec refuses the NaN that Python writes. Such a file is parsed whole, below.
        with suppress(ValueError, RecursionError):
            return _outline(memoryview(content)[start:])
        del content
    try:
        return parse_json(source.text(), object_hook=without_transcripts)
    except ValueError as error:
        raise BadInput(BAD_JSON, file=source.name, cause=str(error)) from error


def _outline(raw: Any) -> Any:
    if len(raw) < LARGE_BYTES // PARSED_AT_ONCE:
        return opened(msgspec.Raw(raw))
    parts = _split(raw)
    if isinstance(parts, dict):
        return {key: _outline(part) for key, part in without_transcripts(parts).items()}
    if isinstance(parts, list):
        parts[:PARSED_AT_ONCE] = map(_outline, parts[:PARSED_AT_ONCE])
    return parts


def opened(entry: Any) -> Any:
    """A list's entry, parsed if it was not yet."""
    if isinstance(entry, msgspec.Raw):
        return parse_json(bytes(entry).decode(), object_hook=without_transcripts)
    return entry


def without_transcripts(value: dict[str, Any]) -> dict[str, Any]:
    """Drops the transcripts from a JSON object. They are most of a benchmark's file, and are not needed."""
    if "task" not in value:
        for key in TRANSCRIPTS:
            value.pop(key, None)
    return value
