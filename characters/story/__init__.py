"""A character's biography, identity and notes, and who may read each."""
