"""Game-night notes and handouts."""
