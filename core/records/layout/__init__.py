"""Sheets to tables: where the header is, and which column is which field."""
