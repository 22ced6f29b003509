"""The template tag that draws the dock."""
