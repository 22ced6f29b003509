"""Karma accounts and their ledgers, awards, and teams' pools."""
