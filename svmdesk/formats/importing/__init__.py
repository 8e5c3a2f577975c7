"""From data files to scenes."""
