"""Saving a change to a sheet, section by section, from the editor or the API."""
