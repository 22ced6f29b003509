"""Apart from the ledger, since files are read without Django."""

MAX_KARMA = 999_999_999
"""In one account. A stat block's reader takes nine digits, so whatever is held can be exported."""
