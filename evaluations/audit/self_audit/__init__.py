"""The site's audit of itself: its stored tree and its models, against a replay of its leaves."""
