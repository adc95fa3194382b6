"""What one cell or header says: words, numbers and dates."""
