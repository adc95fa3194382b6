"""What was seen and done: the log of events, and the animal that each is about."""
