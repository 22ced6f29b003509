"""Medical care, the outlook for healing, and the events of passing time."""
