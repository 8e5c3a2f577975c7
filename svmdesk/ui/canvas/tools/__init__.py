"""Tools turn the pointer's movements into edits. They own no data."""
