"""Telling open pages that their campaign has changed, and keeping their refreshes cheap."""
