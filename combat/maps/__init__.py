"""A fight's map: its board, tokens and ranges."""
