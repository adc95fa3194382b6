"""A table's text to values in our own units."""
