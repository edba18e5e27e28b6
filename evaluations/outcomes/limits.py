"""The sizes past which input is refused."""

from trustindex_base.recording import MAX_LINE_BYTES as MAX_LINE_BYTES

MAX_FILE_BYTES = 500 * 2**20
# A stream's report is worked out in memory, so this bounds a worker's.
MAX_STREAM_LINES = 10_000_000
