"""The editors’ pages for publishing and all that follows it."""
