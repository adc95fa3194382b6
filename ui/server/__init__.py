"""Starting the server, its links and its key, its limits and its jobs."""
