"""The views of the farm itself: whether it is saved, what was added, backups and the key."""
