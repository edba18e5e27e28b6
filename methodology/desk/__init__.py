"""The editors’ pages for the methodology and the index’s settings."""
