"""Questions that a power has earned, and the Judge's private answers."""
