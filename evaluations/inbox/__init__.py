"""One list of all that waits for an editor, for the desk's front page and the daily digest."""
