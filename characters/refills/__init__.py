"""Giving back the uses of a power or a piece of gear. Some never come back by the clock."""
