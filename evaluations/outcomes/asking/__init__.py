"""When an agent should ask: an exact toy model, and the same sums over a measured log."""
