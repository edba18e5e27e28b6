"""Publishing, correcting and withdrawing evaluations, and readers' challenges."""
