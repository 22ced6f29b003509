"""Ready-made NPCs for a Judge to add."""
