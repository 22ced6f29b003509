"""The rules as pages and API routes for anyone: the only part of `rules` that knows Django."""
