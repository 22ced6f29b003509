"""Surges and burnouts, as a sheet shows and switches them."""
