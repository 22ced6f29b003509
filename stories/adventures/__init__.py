"""Adventures: scenes that the Judge prepares, and runs from one page."""
