"""What each `@` in a text links to, and what mentions a page."""
