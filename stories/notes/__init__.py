"""Game-night notes, clues and handouts, as texts."""
