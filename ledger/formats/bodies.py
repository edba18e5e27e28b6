"""`bodies.jsonl`: one line for each entry, in order, and each ended by a line feed.

A line is the body's exact bytes, whose SHA-256 the leaf names, or else a marker. No marker can be
taken for a body, as every body has a salt. A verifier must check each marker against the leaves.
"""

import re

SEALED = b'{"withheld":"sealed"}'
# The site lost a body that no entry redacts. An audit fails on it.
MISSING = b'{"withheld":"missing"}'
REDACTED = re.compile(rb'\{"by":([1-9][0-9]{0,18}),"withheld":"redacted"\}')


def redacted_marker(by: int) -> bytes:
    return b'{"by":%d,"withheld":"redacted"}' % by


def redacted_by(line: bytes) -> int | None:
    """The number of the `entry.redacted` that a marker cites, or None for any other line.

    On a live site it may lie beyond the checkpoint: the body was erased while the file was being read.
    """
    marker = REDACTED.fullmatch(line)
    return int(marker[1]) if marker else None
