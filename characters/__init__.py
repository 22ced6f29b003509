"""Heroes and NPCs: their sheets, the ways to make them, and all that they do between fights."""
