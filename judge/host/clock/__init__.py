"""Deadlines: reading them, setting them, and what happens when they pass."""
