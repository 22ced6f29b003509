"""The released names of what is now `stories.notes`."""
