"""Themes, preferences and small widgets."""
