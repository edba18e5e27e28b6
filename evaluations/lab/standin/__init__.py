"""The scripted stand-in for an agent's model."""
