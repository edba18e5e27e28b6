"""The log's public formats, as `docs/ledger-format.md` defines them. Nothing here needs Django."""
