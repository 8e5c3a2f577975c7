"""Figures and handouts."""
