"""Exercises: setting them, marking them, and keeping the score."""
