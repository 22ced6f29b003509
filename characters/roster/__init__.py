"""A campaign's list of characters: searching, sorting, teams and tags."""
