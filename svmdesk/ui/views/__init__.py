"""The views that a tab opens. Each is one file, and one entry in `catalogue`."""
