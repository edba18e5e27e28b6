"""Exporting the readers' site as plain files, for a host that runs no code."""
