"""The links by which people join a campaign."""
