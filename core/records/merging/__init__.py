"""Several files' values to one row for each herd, cow and day."""
