"""Agents, evaluations, dated scores and corrections."""
