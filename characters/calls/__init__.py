"""The Judge's call for the same roll from several heroes."""
