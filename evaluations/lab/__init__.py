"""Runs real agents against a scripted model, and judges what they did. It needs no Django."""
