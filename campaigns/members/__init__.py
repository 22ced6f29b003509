"""Who is in a campaign, and in which role."""
