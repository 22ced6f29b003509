"""The rules as API routes that need no sign-in: the only part of `rules` that knows Django."""
