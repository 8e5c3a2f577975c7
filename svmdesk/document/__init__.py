"""Immutable scenes, and edits as functions from scene to scene."""
