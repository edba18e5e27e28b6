"""Backing a site up to one file, and bringing it back on either database."""
