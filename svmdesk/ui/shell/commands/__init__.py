"""Every command of the window, as tables, and the menus that hold them."""
