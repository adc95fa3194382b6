"""A user's herds, settings, answers and models as one value, and the SQLite file that keeps it."""
