"""The twelve-question self-check and the when-to-ask planner."""
