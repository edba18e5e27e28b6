"""Agents that readers suggest. A nomination is private, and never enters the ledger."""
