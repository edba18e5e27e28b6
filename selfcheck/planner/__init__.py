"""The when-to-ask planner: its inputs, its advice, and the page that draws it."""
