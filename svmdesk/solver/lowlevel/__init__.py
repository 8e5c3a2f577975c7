"""What makes the loops fast and exact. The algorithms can be read without any of it."""
