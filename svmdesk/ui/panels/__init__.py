"""The views beside and below the canvas."""
