"""A function over the visible plane: grids, regions and outlines."""
