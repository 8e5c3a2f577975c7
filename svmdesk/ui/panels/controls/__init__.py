"""The bars above the canvas, and the fields that they are made of."""
