"""Several models of the same points, side by side."""
