"""Links that let a guest read a sheet or a roster."""
