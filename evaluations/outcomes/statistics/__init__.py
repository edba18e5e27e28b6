"""The arithmetic of outcomes, over arrays in order of time."""
