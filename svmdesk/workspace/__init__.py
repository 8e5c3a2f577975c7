"""The open document, its history and selection, and the background worker. No Qt."""
