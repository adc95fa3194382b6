"""Bytes to sheets of text, for every container and file format."""
