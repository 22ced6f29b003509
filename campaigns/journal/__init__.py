"""Writing, reading and undoing the entries that record each change to a campaign."""
