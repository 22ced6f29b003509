"""The rogues' gallery: the foes whom the players have met, worked out from their fights."""
