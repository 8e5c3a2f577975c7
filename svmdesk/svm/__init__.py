"""Kernels, and the two-class task that poses a quadratic program and reads a fit from it."""
