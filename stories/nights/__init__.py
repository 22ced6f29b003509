"""The end of a game night, and the newspaper's front page that tells of it."""
