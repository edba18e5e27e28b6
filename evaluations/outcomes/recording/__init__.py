"""Runs a check for `trustindex record`. It uses the standard library alone, so that it starts at once."""
