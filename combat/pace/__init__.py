"""Playing the NPCs by their defaults, when the Judge asks or by itself."""
