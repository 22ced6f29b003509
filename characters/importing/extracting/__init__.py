"""Takes the words and cells out of PDF and office files, knowing nothing of the game."""
