"""The sizes past which input is refused."""

MAX_LINE_BYTES = 2**20
MAX_FILE_BYTES = 500 * 2**20
