"""Spreadsheets and YAML, in and out."""
