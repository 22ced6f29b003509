"""Running the engine on a stored encounter, and who may ask what of it."""
