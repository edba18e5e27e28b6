"""What readers see: rankings, comparisons, history, feeds and badges."""
