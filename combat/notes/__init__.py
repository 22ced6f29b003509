"""The Judge's notes on an encounter."""
