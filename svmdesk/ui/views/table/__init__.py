"""The views of a scene that has more than two columns."""
