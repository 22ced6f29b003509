"""Fights as stored and shown. The engine that plays them is `rules.combat`."""
