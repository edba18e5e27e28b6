"""The audit that a stranger runs. It needs no database, and works out the ranking for itself."""
