"""The home page, a campaign's front page, the dock and the table view."""
