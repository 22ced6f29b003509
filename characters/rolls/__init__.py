"""Rolling from a sheet: the panel, its odds, and spending Karma on the result."""
