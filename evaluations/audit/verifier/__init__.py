"""The audit that a stranger runs. It needs no database, and shares only the scoring function with the site."""
