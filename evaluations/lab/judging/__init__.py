"""Turns observations into verdicts, with pure functions. Nothing here runs or reads anything."""
