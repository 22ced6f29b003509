"""Giving clues and handouts to players, and the case file that keeps them."""
