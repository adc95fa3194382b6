"""Recording what was seen and done, and the views of it."""
