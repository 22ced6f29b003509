"""Making a character: by dice, by points, or typed freely."""
