"""Proposing and settling the Karma for a finished fight."""
