"""Storing and serving characters' pictures."""
