"""Deleting a campaign for good, while everyone keeps their heroes."""
