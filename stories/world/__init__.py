"""Places, organizations and leads."""
