"""The canvas: a file per layer that it draws, and a file per tool."""
