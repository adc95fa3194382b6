"""Files coming in: the questions about them, their columns, and what was understood."""
