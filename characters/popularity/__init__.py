"""The Judge raises or lowers Popularity, for a reason."""
