"""Making one copy unlike the rest."""
