"""Rows placed in time: animals, lactations, herd tests and the herd today."""
