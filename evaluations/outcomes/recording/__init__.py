"""Appends verdicts to a ledger. It uses the standard library alone, so that it starts at once."""
