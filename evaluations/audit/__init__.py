"""What ledger entries mean: their pages, redaction, `export` and `verify`."""
