"""The lab's stated limits."""

MEGABYTE = 1_000_000

PROFILE_BYTES = 100_000
REPORT_BYTES = 300_000
MOST_REPEATS = 10

# A session that passes one of these is stopped.
TERMINAL_BYTES = 50 * MEGABYTE
DISK_BYTES = 1_000 * MEGABYTE
FILES = 200_000
REQUESTS = 1_000
SESSION_SECONDS = 900

# The agent is refused more than these.
PROCESSES = 2_048
REQUEST_BYTES = 32 * MEGABYTE

# The most that the lab reads of an agent's record.
RECORD_BYTES = 64 * MEGABYTE
INSTALL_SECONDS = 1_800
