"""Asking a favor, by a Popularity roll."""
