"""Reading other people's sheets. `files.read_file` and all that it calls know nothing of Django."""
