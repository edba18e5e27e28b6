"""Outcome streams on the site: receiving, storing, publishing and showing agents' own lines."""
