"""The game as plain Python and data files. Only `rules.web` knows Django."""
