"""The journal's page and its search."""
