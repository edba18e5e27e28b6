"""The inbox is worked out each time and not stored, so it cannot miss a thing or keep one too long."""

from evaluations.inbox import following, from_grading, from_outside, withdrawn_sources
from evaluations.inbox.rows import Waiting

# Each makes a fixed number of queries.
SOURCES = (
    from_outside.challenges,
    from_outside.nominations,
    from_outside.statements,
    from_outside.streams,
    from_grading.drafts_for_an_editor,
    from_grading.graders_who_left,
    from_grading.flagged_answers,
    withdrawn_sources.releases_to_check_again,
    following.agents_out_of_date,
    following.agents_left_behind,
)


def inbox() -> list[Waiting]:
    """All that waits for an editor, oldest first."""
    return sorted((row for source in SOURCES for row in source()), key=lambda row: row.since)
