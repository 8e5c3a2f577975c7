"""From solved scenes to other programs' files."""
