"""ε-insensitive regression."""
