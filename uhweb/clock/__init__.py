"""The game clock, and what happens as time passes."""
