"""Using a power from a sheet, between fights."""
