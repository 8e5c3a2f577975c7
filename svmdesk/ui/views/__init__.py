"""The painters of the views that `teaching.catalogue` declares."""
