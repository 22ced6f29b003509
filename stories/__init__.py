"""Adventures, the world, notes and handouts, and the story so far."""
