"""Classification: two classes, or several by way of two-class problems."""
