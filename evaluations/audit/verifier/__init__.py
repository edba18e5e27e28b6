"""The audit that anyone can run. It needs no database, and works out the ranking for itself."""
