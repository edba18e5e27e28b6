"""The ranking and each agent as a picture to share, dated and marked with its provenance."""
