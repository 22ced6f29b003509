"""Making a character: by dice, by points, or typed freely. See docs/character-creation.md."""
