"""Starting runs of the fight odds, and showing their results."""
