"""Dates read alike on every page, in the form that addresses, files and the ledger use."""
