"""The API for drafts, and for generating a character in one request."""
