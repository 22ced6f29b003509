"""Changing a campaign's edition or house rules: what will differ, and when it has to wait."""
