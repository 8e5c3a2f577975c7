"""Calculations by hand, as an exam asks for them."""
