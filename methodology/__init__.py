"""What the index is and what it asks: versions, axes, items, and the one scoring function."""
