"""Mastitis codes in words."""
