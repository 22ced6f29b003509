"""One search of all that a seat may read."""
