"""A fight's big moments, told as a comic panel with a sound effect."""
