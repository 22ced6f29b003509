"""Damage, healing and conditions, set by hand on a sheet."""
