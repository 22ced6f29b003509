"""Choosing a character's emblem, and the credit for the icons."""
