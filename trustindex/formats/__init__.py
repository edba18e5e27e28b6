"""Date formats. Every page writes dates as addresses, files and the ledger do."""
