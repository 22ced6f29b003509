"""Writing a whole campaign to a file, and bringing one in."""
