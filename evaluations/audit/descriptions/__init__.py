"""Entries in plain words, for the ledger's pages."""
