"""The sealed room: its walls, what is installed for it, and how the lab looks into it from outside."""
