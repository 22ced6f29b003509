"""Users: signing in, API tokens, and managing and closing accounts."""
