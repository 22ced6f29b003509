"""Campaigns and their members, with the journal, undo and live updates that other apps use."""
