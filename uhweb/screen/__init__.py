"""The reference inside a campaign, where calculators know its sheets and its fights."""
