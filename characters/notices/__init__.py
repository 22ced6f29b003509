"""What a player is told about a hero, until they have read it."""
