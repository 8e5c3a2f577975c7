"""The window. Everything here runs on the GUI thread."""
