"""The ways to make a character: dice, points or typed freely."""
