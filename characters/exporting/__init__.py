"""Writing sheets and rosters out as files."""
