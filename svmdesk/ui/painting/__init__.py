"""Plots, marks and curves, painted in pixels."""
